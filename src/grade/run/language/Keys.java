package scoresheet_keys;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stands in for System.in, and tells the grader when the program waits for it. */
public final class Keys extends FilterInputStream {
    public static final InputStream in = new Keys();

    private Keys() {
        super(System.in);
    }

    private void announce() throws IOException {
        if (available() == 0) {
            System.out.print(System.getenv("SCORESHEET_READING"));
            System.out.flush();
        }
    }

    @Override
    public int read() throws IOException {
        announce();
        return super.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        announce();
        return super.read(buffer, offset, length);
    }
}
