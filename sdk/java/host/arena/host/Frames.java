package arena.host;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The frames of referee/sandbox/protocol/frames.hpp, on descriptors 3 and 4, which printing cannot disturb. */
final class Frames {
    static final int DESCRIBE = 1;
    static final int GAME = 2;
    static final int START = 3;
    static final int OBSERVATION = 4;
    static final int ACTION = 0x41726E00;
    static final int DESCRIPTION = ACTION + 1;
    static final int OTHER_GAME = ACTION + 3;
    static final int FAILED = ACTION + 4;

    private static final int HEADER_BYTES = 8;

    private final InputStream requests;
    private final OutputStream replies;
    private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.nativeOrder());
    private byte[] payload;

    Frames() throws NoSuchFieldException {
        requests = new BufferedInputStream(new FileInputStream(descriptor(3)));
        replies = new FileOutputStream(descriptor(4));
    }

    /** Reads a frame, or returns false if the referee has gone. */
    boolean next() throws IOException {
        if (requests.readNBytes(header.array(), 0, HEADER_BYTES) < HEADER_BYTES) {
            return false;
        }
        payload = new byte[header.getInt(Integer.BYTES)];
        return requests.readNBytes(payload, 0, payload.length) == payload.length;
    }

    int kind() {
        return header.getInt(0);
    }

    /** It is not kept, so that a large one need not take up the agent's heap. */
    byte[] takePayload() {
        byte[] taken = payload;
        payload = null;
        return taken;
    }

    void send(int kind, byte[] content) throws IOException {
        // So that the log has each line at its own step.
        System.out.flush();
        System.err.flush();
        ByteBuffer frame = ByteBuffer.allocate(HEADER_BYTES + content.length).order(ByteOrder.nativeOrder());
        replies.write(frame.putInt(kind).putInt(content.length).put(content).array());
    }

    /** Java has no public way to name an inherited descriptor, and a confined process cannot open /dev/fd. */
    private static FileDescriptor descriptor(int number) throws NoSuchFieldException {
        FileDescriptor descriptor = new FileDescriptor();
        Internals.setInt(descriptor, FileDescriptor.class.getDeclaredField("fd"), number);
        return descriptor;
    }
}
