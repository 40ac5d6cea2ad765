package arena.build;

import arena.custom.Json;
import arena.wire.Message;
import arena.wire.Writer;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

// Seeded fuzzing of the parsers in sdk/java: damaged input may be refused, but only as each says that it is.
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
        checkJson();
    }

    private static void checkJson() {
        Json read = Json.parse(" {\"a\": [-2.5e3, 9007199254740993, true, null], \"\\u00e9\\n\": \"\\/\\\"\"} ");
        require(read.equals(Json.of(Map.of("a", Arrays.asList(-2500.0, 9007199254740993L, true, null), "é\n", "/\""))));
        require("1.5".equals(Json.of(new BigDecimal("1.5")).toString()));
        for (String text : List.of("", "+1", "01", "1.", ".5", "1e", "1e999", "[1,]", "[1 2]", "{\"a\"}", "1 1", "tru",
                "\"\n\"", "\"\\u+123\"", "\"\\x\"", "[".repeat(100_000))) {
            require(!isJson(text));
        }
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            Json value = Json.of(anyValue(3));
            require(Json.parse(value.toString()).equals(value));
            byte[] bytes = damaged(value.toString().getBytes(StandardCharsets.UTF_8));
            refused += isJson(new String(bytes, StandardCharsets.UTF_8)) ? 0 : 1;
        }
        require(refused > 0 && refused < 2000);
    }

    private static boolean isJson(String text) {
        Json value;
        try {
            value = Json.parse(text);
        } catch (IllegalArgumentException expected) {
            return false;
        }
        require(Json.parse(value.toString()).equals(value));
        return true;
    }

    private static Object anyValue(int depth) {
        String text = "\"\\" + (char) DICE.nextInt(128) + Character.toString(0x1F600 + DICE.nextInt(64));
        double real = Math.scalb(DICE.nextGaussian(), DICE.nextInt(200) - 100);
        List<Object> plain = Arrays.asList(null, DICE.nextBoolean(), DICE.nextLong() >> DICE.nextInt(64), real, text);
        if (depth == 0 || DICE.nextInt(3) == 0) {
            return plain.get(DICE.nextInt(plain.size()));
        }
        List<Object> items = new ArrayList<>();
        for (int count = DICE.nextInt(4); count > 0; count--) {
            items.add(anyValue(depth - 1));
        }
        return DICE.nextBoolean() ? items : Map.of(text, items, "", Map.of());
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
