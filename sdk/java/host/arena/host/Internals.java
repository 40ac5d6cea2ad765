package arena.host;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Private fields of Java's library. With --add-opens in place of Unsafe, Java would take a third longer to start. */
@SuppressWarnings({"deprecation", "removal"})
final class Internals {
    private static final Unsafe UNSAFE = unsafe();

    private Internals() { }

    static void setInt(Object owner, Field field, int value) {
        UNSAFE.putInt(owner, UNSAFE.objectFieldOffset(field), value);
    }

    /** Of a long or a boolean. */
    static void clearStatic(Field field) {
        Object base = UNSAFE.staticFieldBase(field);
        long offset = UNSAFE.staticFieldOffset(field);
        if (field.getType() == long.class) {
            UNSAFE.putLong(base, offset, 0);
        } else if (field.getType() == boolean.class) {
            UNSAFE.putBoolean(base, offset, false);
        }
    }

    /** The field's class must have been initialised. */
    static void setStatic(Field field, Object value) {
        UNSAFE.putObject(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field), value);
    }

    static Object staticObject(Field field) {
        return UNSAFE.getObject(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field));
    }

    private static Unsafe unsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException("this JDK has no sun.misc.Unsafe", error);
        }
    }
}
