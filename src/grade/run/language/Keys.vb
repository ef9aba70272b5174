' Stands in for the parts of Console that need a window. A key is the first character of a line.
Class ScoresheetConsole
    Public Shared CursorLeft, CursorTop As Integer, CursorSize As Integer = 25
    Public Shared WindowWidth As Integer = 120, BufferWidth As Integer = 120, LargestWindowWidth As Integer = 120
    Public Shared WindowHeight As Integer = 50, BufferHeight As Integer = 50, LargestWindowHeight As Integer = 50
    Public Shared CursorVisible As Boolean = True, Title As String = ""
    Public Shared InputEncoding, OutputEncoding As System.Text.Encoding

    Shared Sub Clear()
        Console.WriteLine()
    End Sub
    Shared Sub Beep(Optional Frequency As Integer = 0, Optional Duration As Integer = 0)
    End Sub
    Shared Sub SetCursorPosition(Left As Integer, Top As Integer)
    End Sub
    Shared Sub SetWindowPosition(Left As Integer, Top As Integer)
    End Sub
    Shared Sub SetWindowSize(Width As Integer, Height As Integer)
    End Sub
    Shared Sub SetBufferSize(Width As Integer, Height As Integer)
    End Sub

    Shared Function ReadKey(Optional Intercept As Boolean = False) As ConsoleKeyInfo
        Dim Key As Char = (Console.ReadLine() & vbCr)(0)
        Dim Code As Integer = Math.Min(AscW(Char.ToUpperInvariant(Key)), 255)
        Return New ConsoleKeyInfo(Key, CType(Code, ConsoleKey), False, False, False)
    End Function
End Class

' Tells the grader when the program waits for input. The runtime looks for this class by its name.
Class StartupHook
    Inherits TextReader
    ReadOnly Keyboard As TextReader = Console.In
    Dim Line As New StringReader("")

    Shared Sub Initialize()
        Console.SetOut(New StreamWriter(Console.OpenStandardOutput()) With {.AutoFlush = True})
        Console.SetIn(New StartupHook())
    End Sub

    Overrides Function Peek() As Integer
        If Line.Peek() < 0 Then
            Console.Write(Environment.GetEnvironmentVariable("SCORESHEET_READING"))
            Dim Typed As String = Keyboard.ReadLine()
            Line = New StringReader(If(Typed Is Nothing, "", Typed & Environment.NewLine))
        End If
        Return Line.Peek()
    End Function

    Overrides Function Read() As Integer
        Peek()
        Return Line.Read()
    End Function
End Class
