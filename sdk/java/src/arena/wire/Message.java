package arena.wire;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fields of one protobuf message, by number. As in proto3, one that is absent reads as zero or empty. */
public final class Message {
    static final int VARINT = 0;
    static final int FIXED64 = 1;
    static final int BYTES = 2;
    static final int FIXED32 = 5;

    private final byte[] data;
    /** For each field in turn: its number, and where its value begins and ends. */
    private int[] spans = new int[36];
    private int used;
    private int at;

    /** Throws {@link IllegalArgumentException} if {@code data} is no message. */
    public Message(byte[] data) {
        this.data = data;
        while (at < data.length) {
            long tag = varint();
            long size = sizeOfValue((int) tag & 7);
            if (size < 0 || size > data.length - at) {
                throw malformed();
            }
            if (used == spans.length) {
                spans = Arrays.copyOf(spans, 2 * used);
            }
            spans[used++] = (int) (tag >>> 3);
            spans[used++] = at;
            at += (int) size;
            spans[used++] = at;
        }
    }

    /** A field of up to 64 bits. */
    public long number(int field) {
        int span = last(field);
        if (span < 0) {
            return 0;
        }
        at = spans[span + 1];
        return varint();
    }

    /** A field of up to 32 bits, or an enum. */
    public int integer(int field) {
        return (int) number(field);
    }

    /** A bool. */
    public boolean flag(int field) {
        return number(field) != 0;
    }

    /** A double. */
    public double real(int field) {
        double[] values = reals(field);
        return values.length == 0 ? 0 : values[values.length - 1];
    }

    /** Bytes, or a nested message as it was sent. */
    public byte[] bytes(int field) {
        int span = last(field);
        return span < 0 ? new byte[0] : Arrays.copyOfRange(data, spans[span + 1], spans[span + 2]);
    }

    /** A string. */
    public String text(int field) {
        return new String(bytes(field), StandardCharsets.UTF_8);
    }

    /** A nested message. */
    public Message message(int field) {
        return new Message(bytes(field));
    }

    /** A repeated message. */
    public List<Message> messages(int field) {
        List<Message> messages = new ArrayList<>();
        for (int span = 0; span < used; span += 3) {
            if (spans[span] == field) {
                messages.add(new Message(Arrays.copyOfRange(data, spans[span + 1], spans[span + 2])));
            }
        }
        return messages;
    }

    /** A repeated integer, packed or not. */
    public int[] integers(int field) {
        int[] values = new int[totalSize(field)];
        int count = 0;
        for (int span = 0; span < used; span += 3) {
            at = spans[span + 1];
            while (spans[span] == field && at < spans[span + 2]) {
                values[count++] = (int) varint();
            }
        }
        return count == values.length ? values : Arrays.copyOf(values, count);
    }

    /** A repeated double, packed or not. */
    public double[] reals(int field) {
        double[] values = new double[totalSize(field) / Double.BYTES];
        int count = 0;
        for (int span = 0; span < used; span += 3) {
            at = spans[span + 1];
            while (spans[span] == field && at + Double.BYTES <= spans[span + 2]) {
                long bits = 0;
                for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                    bits |= (data[at++] & 0xFFL) << shift;
                }
                values[count++] = Double.longBitsToDouble(bits);
            }
        }
        return values;
    }

    private long sizeOfValue(int kind) {
        switch (kind) {
            case VARINT:
                int start = at;
                varint();
                int size = at - start;
                at = start;
                return size;
            case BYTES:
                return varint();
            case FIXED64:
                return Long.BYTES;
            case FIXED32:
                return Integer.BYTES;
            default:
                throw malformed();
        }
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && at < data.length; shift += 7) {
            byte next = data[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw malformed();
    }

    private int last(int field) {
        int span = used - 3;
        while (span >= 0 && spans[span] != field) {
            span -= 3;
        }
        return span;
    }

    private int totalSize(int field) {
        int size = 0;
        for (int span = 0; span < used; span += 3) {
            if (spans[span] == field) {
                size += spans[span + 2] - spans[span + 1];
            }
        }
        return size;
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException("the referee's message is malformed");
    }
}
