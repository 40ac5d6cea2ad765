package arena.custom;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Null, a boolean, a number, text, an array or an object. Asking for the wrong kind throws. It never changes. */
public final class Json implements Iterable<Json> {
    private final Object value;

    /** Null, or a Boolean, Long, Double, String, or list or map of values. */
    Json(Object value) {
        this.value = value;
    }

    /** Throws {@code IllegalArgumentException} if the text is not JSON. */
    public static Json parse(String text) {
        return new JsonParser(text).whole();
    }

    /** The value for null or a string, character, number, boolean, map, collection or array. */
    public static Json of(Object plain) {
        if (plain instanceof Json) {
            return (Json) plain;
        }
        if (plain == null || plain instanceof Boolean) {
            return new Json(plain);
        }
        if (plain instanceof CharSequence || plain instanceof Character) {
            return new Json(plain.toString());
        }
        if (plain instanceof Number) {
            return ofNumber((Number) plain);
        }
        return plain instanceof Map ? ofMap((Map<?, ?>) plain) : ofItems(plain);
    }

    private static Json ofNumber(Number number) {
        if (!(number instanceof Double || number instanceof Float || number instanceof BigDecimal)) {
            return new Json(number.longValue());
        }
        if (!Double.isFinite(number.doubleValue())) {
            throw new IllegalArgumentException("JSON has only finite numbers");
        }
        return new Json(number.doubleValue());
    }

    private static Json ofMap(Map<?, ?> map) {
        // Map.of has another order in every run.
        Map<String, Json> members = new TreeMap<>();
        for (Map.Entry<?, ?> member : map.entrySet()) {
            members.put(String.valueOf(member.getKey()), of(member.getValue()));
        }
        return new Json(new LinkedHashMap<>(members));
    }

    private static Json ofItems(Object plain) {
        List<Json> items = new ArrayList<>();
        if (plain instanceof Iterable) {
            for (Object item : (Iterable<?>) plain) {
                items.add(of(item));
            }
        } else if (plain.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(plain); index++) {
                items.add(of(Array.get(plain, index)));
            }
        } else {
            throw new IllegalArgumentException("a " + plain.getClass().getName() + " cannot be JSON");
        }
        return new Json(items);
    }

    /** Whether it is JSON's null. */
    public boolean isNull() {
        return value == null;
    }

    /** True or false. */
    public boolean flag() {
        return as(Boolean.class, "true or false");
    }

    /** Any number. */
    public double number() {
        return as(Number.class, "a number").doubleValue();
    }

    /** A number that is whole and fits. */
    public int integer() {
        if ((int) number() != number()) {
            throw refusal("an int");
        }
        return (int) number();
    }

    /** A string's text. */
    public String text() {
        return as(String.class, "text");
    }

    /** An array's items. */
    @SuppressWarnings("unchecked")
    public List<Json> items() {
        return Collections.unmodifiableList((List<Json>) as(List.class, "an array"));
    }

    @Override
    public Iterator<Json> iterator() {
        return items().iterator();
    }

    /** How many items an array has. */
    public int size() {
        return items().size();
    }

    /** An item of an array. */
    public Json get(int index) {
        return items().get(index);
    }

    /** A member of an object. */
    public Json get(String key) {
        if (!has(key)) {
            throw refusal("an object with the key '" + key + "'");
        }
        return members().get(key);
    }

    /** Whether an object has this key. */
    public boolean has(String key) {
        return members().containsKey(key);
    }

    /** An object's keys. */
    public Set<String> keys() {
        return Collections.unmodifiableSet(members().keySet());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Json && Objects.equals(value, ((Json) other).value);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    /** As JSON, on one line. */
    @Override
    public String toString() {
        return write(new StringBuilder()).toString();
    }

    private StringBuilder write(StringBuilder out) {
        String comma = "";
        if (value instanceof List) {
            out.append('[');
            for (Json item : this) {
                item.write(out.append(comma));
                comma = ",";
            }
            return out.append(']');
        }
        if (value instanceof Map) {
            out.append('{');
            for (Map.Entry<String, Json> member : members().entrySet()) {
                member.getValue().write(quote(member.getKey(), out.append(comma)).append(':'));
                comma = ",";
            }
            return out.append('}');
        }
        return value instanceof String ? quote(text(), out) : out.append(value);
    }

    private static StringBuilder quote(String text, StringBuilder out) {
        out.append('"');
        for (char letter : text.toCharArray()) {
            if (letter < ' ') {
                out.append(letter < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
            } else {
                out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
        }
        return out.append('"');
    }

    @SuppressWarnings("unchecked")
    private Map<String, Json> members() {
        return as(Map.class, "an object");
    }

    private <T> T as(Class<T> kind, String name) {
        if (!kind.isInstance(value)) {
            throw refusal(name);
        }
        return kind.cast(value);
    }

    private IllegalArgumentException refusal(String wanted) {
        String text = toString();
        return new IllegalArgumentException(
                "the JSON value " + text.substring(0, Math.min(80, text.length())) + " is not " + wanted);
    }
}
