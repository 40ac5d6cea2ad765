package arena.host;

import java.lang.reflect.Field;
import java.util.Random;

/**
 * Takes the clock out of what Java's library would seed from it. The fields are the library's own, so on a JDK that
 * lacks one, that part is left as it is.
 */
final class Repeatable {
    private Repeatable() { }

    /**
     * Of {@code Set.of} and {@code Map.of}. These fields decide only where iterating starts, and which way it goes.
     * The salt of Java 11 also decides where an item is kept, so changing it would break the sets that exist.
     */
    static void fixOrderOfSets() {
        for (String name : new String[] {"SALT32L", "REVERSE"}) {
            Field field = staticField("java.util.ImmutableCollections", name);
            if (field != null) {
                Internals.clearStatic(field);
            }
        }
    }

    /** Those of {@code Math.random} and {@code Collections.shuffle}. */
    static void seedSharedGenerators(long seed) {
        seed(staticField("java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator"), seed);
        seed(staticField("java.util.Collections", "r"), ~seed);
    }

    private static void seed(Field field, long seed) {
        if (field == null || field.getType() != Random.class) {
            return;
        }
        // Compiled code may hold on to a generator that is already there.
        Random generator = (Random) Internals.staticObject(field);
        if (generator == null) {
            Internals.setStatic(field, new Random(seed));
        } else {
            generator.setSeed(seed);
        }
    }

    private static Field staticField(String holder, String name) {
        try {
            return Class.forName(holder).getDeclaredField(name);
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }
}
