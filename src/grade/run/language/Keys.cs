using System;
using System.IO;
using System.Text;

// Stands in for the parts of Console that need a window. A key is the first character of a line.
static class ScoresheetConsole
{
    public static int CursorLeft = 0, CursorTop = 0, CursorSize = 25;
    public static int WindowWidth = 120, BufferWidth = 120, LargestWindowWidth = 120;
    public static int WindowHeight = 50, BufferHeight = 50, LargestWindowHeight = 50;
    public static bool CursorVisible = true;
    public static string Title = "";
    public static Encoding InputEncoding = Encoding.UTF8, OutputEncoding = Encoding.UTF8;

    public static void Clear() { Console.WriteLine(); }
    public static void Beep(int frequency = 0, int duration = 0) { }
    public static void SetCursorPosition(int left, int top) { }
    public static void SetWindowPosition(int left, int top) { }
    public static void SetWindowSize(int width, int height) { }
    public static void SetBufferSize(int width, int height) { }

    public static ConsoleKeyInfo ReadKey(bool intercept = false)
    {
        char key = (Console.ReadLine() + "\r")[0];
        int code = Math.Min((int)char.ToUpperInvariant(key), 255);
        return new ConsoleKeyInfo(key, (ConsoleKey)code, false, false, false);
    }
}

// Tells the grader when the program waits for input. The runtime looks for this class by its name.
class StartupHook : TextReader
{
    readonly TextReader keyboard = Console.In;
    StringReader line = new StringReader("");

    public static void Initialize()
    {
        Console.SetOut(new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true });
        Console.SetIn(new StartupHook());
    }

    public override int Peek()
    {
        if (line.Peek() < 0)
        {
            Console.Write(Environment.GetEnvironmentVariable("SCORESHEET_READING"));
            string typed = keyboard.ReadLine();
            line = new StringReader(typed == null ? "" : typed + Environment.NewLine);
        }
        return line.Peek();
    }

    public override int Read()
    {
        Peek();
        return line.Read();
    }
}
