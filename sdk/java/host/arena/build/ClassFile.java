package arena.build;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/** What a class file's constant pool tells (The Java Virtual Machine Specification, 4.4). */
final class ClassFile {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int VERSION_BEFORE_FIRST = 44;
    private static final int LONGEST_FILE_NAME = 255;
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    /** The size of each other kind of constant, by its tag; 0 where there is no such kind. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 0, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** The submission's file that it came from. */
    final String origin;
    final byte[] bytes;
    /** With dots. It need not match the file's path. */
    final String name;
    /** The Java that it was compiled for, such as 17. */
    final int release;
    /** The other classes that it names. */
    final Set<String> uses = new HashSet<>();

    /** Throws {@link IOException} if it is no class file. */
    ClassFile(String origin, byte[] bytes) throws IOException {
        this.origin = origin;
        this.bytes = bytes;
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        require(in.readInt() == MAGIC);
        in.skipBytes(Short.BYTES);
        release = in.readUnsignedShort() - VERSION_BEFORE_FIRST;
        int count = in.readUnsignedShort();
        String[] texts = new String[1 << Short.SIZE];
        int[] classNames = new int[count];
        int index = 1;
        while (index < count) {
            int tag = in.readUnsignedByte();
            require(tag == TEXT || tag == CLASS || tag < SIZES.length && SIZES[tag] > 0);
            if (tag == TEXT) {
                texts[index] = in.readUTF();
            } else if (tag == CLASS) {
                classNames[index] = in.readUnsignedShort();
            }
            in.skipBytes(SIZES[tag]);
            // A long or a double takes two places.
            index += SIZES[tag] == Long.BYTES ? 2 : 1;
        }
        in.skipBytes(Short.BYTES);
        int own = in.readUnsignedShort();
        require(own < count && texts[classNames[own]] != null);
        name = texts[classNames[own]].replace('/', '.');
        require(!name.startsWith(".") && !name.contains("..") && name.chars().noneMatch(Character::isISOControl));
        require((name + ".class").getBytes(StandardCharsets.UTF_8).length <= LONGEST_FILE_NAME);
        for (int text : classNames) {
            if (texts[text] != null) {
                uses.add(texts[text].replace('/', '.'));
            }
        }
    }

    private static void require(boolean holds) throws IOException {
        if (!holds) {
            throw new IOException("it is no class file");
        }
    }
}
