package arena.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes a protobuf message. Zero and empty values are left out, so that all the SDKs send the same bytes. */
public final class Writer {
    private byte[] data = new byte[16];
    private int size;

    /** Adds an int32 or an enum. */
    public Writer integer(int field, int value) {
        if (value != 0) {
            varint(field << 3 | Message.VARINT);
            varint(value);
        }
        return this;
    }

    /** Adds a nested message, even an empty one. */
    public Writer message(int field, Writer content) {
        return bytes(field, content.data, content.size);
    }

    /** Adds a string. */
    public Writer text(int field, String value) {
        byte[] content = value.getBytes(StandardCharsets.UTF_8);
        return value.isEmpty() ? this : bytes(field, content, content.length);
    }

    /** Adds a repeated int32. */
    public Writer packed(int field, Iterable<Integer> values) {
        Writer content = new Writer();
        for (Integer value : values) {
            content.varint(AgentError.unlessNull(value, "an item of a list"));
        }
        return content.size == 0 ? this : message(field, content);
    }

    /** The message so far. */
    public byte[] toBytes() {
        return Arrays.copyOf(data, size);
    }

    private Writer bytes(int field, byte[] content, int count) {
        varint(field << 3 | Message.BYTES);
        varint(count);
        reserve(count);
        System.arraycopy(content, 0, data, size, count);
        size += count;
        return this;
    }

    private void varint(long value) {
        reserve(10);
        long rest = value;
        while (rest >>> 7 != 0) {
            data[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        data[size++] = (byte) rest;
    }

    private void reserve(int count) {
        if (size + count > data.length) {
            data = Arrays.copyOf(data, Math.max(size + count, 2 * data.length));
        }
    }
}
