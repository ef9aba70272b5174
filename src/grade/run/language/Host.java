package scoresheet_keys;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Runs a graded program many times in one JVM. `process/host.rs` describes what it reads and prints.
 *
 * <p>Each run loads the program's classes anew, so its static fields start afresh. A run that may have
 * changed anything else is the last in its JVM.
 */
public final class Host {
    /** A run that is stopped keeps its thread and its memory, so a JVM serves only so many. */
    private static final int MAX_RUNS = 40;
    private static final String STOP = "\u001b_stop\n";

    /** The library's classes that keep nothing from one run to the next, or that we set back. */
    private static final Pattern HARMLESS = Pattern.compile(
        "java\\.(lang|lang\\.invoke|lang\\.runtime|io|math|text|time|time\\.format|nio\\.file|nio\\.charset"
            + "|util|util\\.function|util\\.regex|util\\.stream)\\.[\\w$]+|.*\\.(ThreadLocalRandom|TimeUnit)");
    /** The exceptions in those packages. */
    private static final Pattern LASTING = Pattern.compile(
        ".*\\.(Runtime|Process.*|ClassLoader|SecurityManager|ThreadGroup|Thread\\$.*|IO|Console"
            + "|FileDescriptor|Locale|TimeZone|Timer|ResourceBundle|ServiceLoader)");

    private static final InputStream KEYBOARD = new FileInputStream(FileDescriptor.in);
    private static final OutputStream SCREEN = new FileOutputStream(FileDescriptor.out);
    private static final Properties PROPERTIES = (Properties) System.getProperties().clone();

    private static String mainClass;
    private static int runs;
    /** Null where the program was started without a host. */
    private static volatile Run current;

    private Host() {}

    public static void main(String[] arguments) throws Exception {
        mainClass = arguments[0];
        // Any other kind of `main` is left to Java's own launcher.
        Method main = new Loader().mainMethod();
        if (Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class) {
            beginNextRun(0);
        }
    }

    /** Stands in for System.exit. */
    public static void exit(int status) {
        if (current == null || !current.hasLeftNoTrace()) {
            System.exit(status);
        }
        try {
            beginNextRun(status);
        } catch (IOException error) {
            System.exit(status);
        }
        // To unwind this thread would run the program's `finally` blocks, as a real exit does not.
        while (true) {
            LockSupport.park();
        }
    }

    private static void beginNextRun(int lastStatus) throws IOException {
        SCREEN.write(("\u001b_ended " + ((lastStatus & 0xff) << 8) + "\u001b\\").getBytes("UTF-8"));
        String[] request = readRequest().split("\0", -1);
        System.setProperties((Properties) PROPERTIES.clone());
        System.setProperty("SCORESHEET_SEED", request[0]);
        System.setIn(new BufferedInputStream(new Input()));
        System.setOut(new PrintStream(new Output(), true, "UTF-8"));
        System.setErr(new PrintStream(new Output(), true, "UTF-8"));
        current = new Run(Arrays.copyOfRange(request, 1, request.length));
        current.start();
    }

    private static String readRequest() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = KEYBOARD.read(); next != '\n'; next = KEYBOARD.read()) {
            if (next < 0) {
                System.exit(0);
            }
            line.write(next);
        }
        return line.toString("UTF-8");
    }

    /** The program's main thread. Those that it starts are in its group. */
    private static final class Run extends Thread {
        private static final ThreadGroup ALL_RUNS = Thread.currentThread().getThreadGroup();

        private final Loader loader = new Loader();
        private final String[] arguments;

        Run(String[] arguments) throws IOException {
            super(new ThreadGroup(ALL_RUNS, "main"), "main");
            this.arguments = arguments;
            setContextClassLoader(loader);
            runs++;
        }

        @Override
        public void run() {
            int status = 0;
            try {
                loader.mainMethod().invoke(null, (Object) arguments);
            } catch (Throwable thrown) {
                boolean isWrapped = thrown instanceof InvocationTargetException;
                report(isWrapped ? thrown.getCause() : thrown);
                status = 1;
            }
            awaitOtherThreads();
            Host.exit(status);
        }

        /** Prints a crash as the JVM would, without the frames that are ours. */
        private void report(Throwable crash) {
            for (Throwable cause = crash; cause != null; cause = cause.getCause()) {
                StackTraceElement[] frames = cause.getStackTrace();
                int end = frames.length;
                while (end > 0 && frames[end - 1].getClassName().matches("(scoresheet_keys|java|jdk|sun)\\..*")) {
                    end--;
                }
                cause.setStackTrace(Arrays.copyOf(frames, end));
            }
            getUncaughtExceptionHandler().uncaughtException(this, crash);
        }

        private void awaitOtherThreads() {
            Thread[] threads = new Thread[getThreadGroup().activeCount() + 1];
            for (Thread other : Arrays.copyOf(threads, getThreadGroup().enumerate(threads))) {
                if (other != this && !other.isDaemon()) {
                    try {
                        other.join();
                    } catch (InterruptedException interrupted) {
                        // The JVM's own wait cannot be interrupted either.
                    }
                    awaitOtherThreads();
                    return;
                }
            }
        }

        boolean hasLeftNoTrace() {
            Runtime runtime = Runtime.getRuntime();
            return runs < MAX_RUNS
                && Thread.currentThread() == this
                && getThreadGroup().activeCount() == 1
                && Thread.getDefaultUncaughtExceptionHandler() == null
                && !loader.hasLentLasting
                && runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / 8;
        }
    }

    /** Loads the program's classes, and sees which of the library's they use. */
    private static final class Loader extends URLClassLoader {
        private volatile boolean hasLentLasting;

        Loader() throws IOException {
            super(new URL[] {new File(".").toURI().toURL()}, getSystemClassLoader().getParent());
        }

        Method mainMethod() throws ReflectiveOperationException {
            Method main = loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            return main;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(Host.class.getName())) {
                return Host.class;
            }
            Class<?> loaded = super.loadClass(name, resolve);
            // Reflection itself asks for some classes of the JDK's own, which no program can name.
            if (loaded.getClassLoader() != this && !name.startsWith("jdk.internal.")) {
                hasLentLasting |= !HARMLESS.matcher(name).matches() || LASTING.matcher(name).matches();
            }
            return loaded;
        }
    }

    /** A run's System.in, which says when it waits. */
    private static final class Input extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (available() == 0) {
                SCREEN.write(System.getenv("SCORESHEET_READING").getBytes("UTF-8"));
            }
            int count = KEYBOARD.read(buffer, offset, length);
            if (count > 0 && new String(buffer, offset, count, "UTF-8").equals(STOP)) {
                exit(0);
            }
            return count;
        }

        @Override
        public int available() throws IOException {
            return KEYBOARD.available();
        }
    }

    /** A run's System.out or System.err, which it may close. */
    private static final class Output extends OutputStream {
        @Override
        public void write(int one) throws IOException {
            SCREEN.write(one);
        }

        @Override
        public void write(byte[] buffer, int offset, int length) throws IOException {
            SCREEN.write(buffer, offset, length);
        }
    }
}
