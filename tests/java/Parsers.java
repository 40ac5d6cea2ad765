package arena.build;

import arena.wire.Message;
import arena.wire.Writer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

// Seeded fuzzing of the two parsers in sdk/java: damaged input may be refused, but only as each says that it is.
final class Parsers {
    private static final Random DICE = new Random(1);

    private Parsers() { }

    public static void main(String[] arguments) throws IOException {
        byte[] ownClass;
        try (InputStream in = Parsers.class.getResourceAsStream("Parsers.class")) {
            ownClass = in.readAllBytes();
        }
        require("arena.build.Parsers".equals(new ClassFile("", ownClass).name));
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            try {
                new ClassFile("", damaged(ownClass));
            } catch (IOException expected) {
                refused++;
            }
            try {
                readAll(new Message(damaged(checkedMessage())));
            } catch (IllegalArgumentException expected) {
                refused++;
            }
        }
        require(refused > 0);
    }

    private static byte[] checkedMessage() {
        List<Integer> numbers = new ArrayList<>();
        for (int count = DICE.nextInt(20); count > 0; count--) {
            numbers.add(DICE.nextInt() >> DICE.nextInt(32));
        }
        int one = DICE.nextInt();
        byte[] bytes = new Writer().packed(1, numbers).message(2, new Writer().integer(1, one)).text(3, "é").toBytes();
        Message read = new Message(bytes);
        require(Arrays.toString(read.integers(1)).equals(numbers.toString()));
        require(read.message(2).integer(1) == one && "é".equals(read.text(3)));
        return bytes;
    }

    private static void readAll(Message message) {
        for (int field = 0; field < 4; field++) {
            message.real(field);
            message.text(field);
            message.number(field);
            message.integers(field);
            message.messages(field);
        }
    }

    private static byte[] damaged(byte[] bytes) {
        byte[] copy = Arrays.copyOf(bytes, DICE.nextInt(4) == 0 ? 1 + DICE.nextInt(bytes.length) : bytes.length);
        copy[DICE.nextInt(copy.length)] = (byte) DICE.nextInt();
        return copy;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new AssertionError();
        }
    }
}
