package arena;

import java.util.Collections;
import java.util.List;

/** A seeded generator (SplitMix64) that makes the same choices as those of the C++ and Python SDKs. */
public final class Random {
    private long state;

    /** With the seed 0. */
    public Random() {
        this(0);
    }

    /** Give it the briefing's seed. */
    public Random(long seed) {
        state = seed;
    }

    /** 64 random bits, which the other SDKs read as an unsigned number. */
    public long next() {
        state += 0x9E3779B97F4A7C15L;
        long mixed = (state ^ state >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        return mixed ^ mixed >>> 31;
    }

    /** From 0 to {@code bound} - 1. */
    public int below(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("Random was asked to choose among nothing");
        }
        // Before Java 17, Long.remainderUnsigned goes through BigInteger.
        long bits = next();
        return (int) (((bits >>> 1) % bound * 2 + (bits & 1)) % bound);
    }

    /** At least 0 and less than 1. */
    public double real() {
        return (next() >>> 11) * 0x1p-53;
    }

    /** One of the items. */
    public <T> T pick(List<T> items) {
        return items.get(below(items.size()));
    }

    /** One of the items. */
    public <T> T pick(T[] items) {
        return items[below(items.length)];
    }

    /** One of the items. */
    public int pick(int[] items) {
        return items[below(items.length)];
    }

    /** Puts the items in a random order. For an array, give {@code Arrays.asList(items)}. */
    public void shuffle(List<?> items) {
        for (int left = items.size(); left > 1; left--) {
            Collections.swap(items, left - 1, below(left));
        }
    }
}
