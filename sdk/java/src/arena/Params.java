package arena;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The values given to this entrant as {@code --param AGENT.KEY=VALUE}. A value of the wrong kind throws
 * {@link IllegalArgumentException}.
 */
public final class Params {
    private final Map<String, String> values = new LinkedHashMap<>();

    /** Gives a value, as the referee does; a test of your own agent can too. */
    public void set(String key, String value) {
        values.put(key, value);
    }

    /** Throws if any other key was given, which is most often a misspelling. */
    public void allowOnly(String... keys) {
        for (String key : values.keySet()) {
            if (!Arrays.asList(keys).contains(key)) {
                throw new IllegalArgumentException(
                        "there is no param '" + key + "'; the params are " + String.join(", ", keys));
            }
        }
    }

    /** Whether it was given. */
    public boolean has(String key) {
        return values.containsKey(key);
    }

    /** The value as it was written, or the empty string. */
    public String text(String key) {
        return text(key, "");
    }

    /** The value as it was written. */
    public String text(String key, String otherwise) {
        return values.getOrDefault(key, otherwise);
    }

    /** The value as a number, or 0. */
    public double number(String key) {
        return number(key, 0);
    }

    /** The value as a number. */
    public double number(String key, double otherwise) {
        if (!has(key)) {
            return otherwise;
        }
        // Java alone would read "2d" and "2f" as numbers, and would not read "inf".
        String value = text(key).endsWith("inf") ? text(key).replace("inf", "Infinity") : text(key);
        if (value.isEmpty() || "dDfF".indexOf(value.charAt(value.length() - 1)) >= 0) {
            throw refusal(key, "a number");
        }
        try {
            return Double.parseDouble(value);
        } catch (NumberFormatException error) {
            throw refusal(key, "a number");
        }
    }

    /** The value as a flag, or false. */
    public boolean flag(String key) {
        return flag(key, false);
    }

    /** The value as a flag: true, 1, yes or on, or else false, 0, no or off. */
    public boolean flag(String key, boolean otherwise) {
        if (!has(key)) {
            return otherwise;
        }
        if (Arrays.asList("true", "1", "yes", "on").contains(text(key))) {
            return true;
        }
        if (Arrays.asList("false", "0", "no", "off").contains(text(key))) {
            return false;
        }
        throw refusal(key, "true or false");
    }

    private IllegalArgumentException refusal(String key, String kind) {
        return new IllegalArgumentException("the param '" + key + "' must be " + kind + ", not '" + text(key) + "'");
    }
}
