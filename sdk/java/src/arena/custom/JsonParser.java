package arena.custom;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one JSON value. */
final class JsonParser {
    private static final int DEEPEST = 64;
    private static final String DIGITS = "0123456789";

    private final String text;
    private int at;

    JsonParser(String text) {
        this.text = text;
    }

    Json whole() {
        Json value = read(DEEPEST);
        skipSpace();
        require(at == text.length());
        return value;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("this is not JSON");
        }
    }

    private boolean isAtOneOf(String letters) {
        return at < text.length() && letters.indexOf(text.charAt(at)) >= 0;
    }

    private boolean skipOneOf(String letters) {
        boolean found = isAtOneOf(letters);
        at += found ? 1 : 0;
        return found;
    }

    private void skipAll(String letters) {
        while (isAtOneOf(letters)) {
            at++;
        }
    }

    private void skipSpace() {
        skipAll(" \t\r\n");
    }

    private void skipDigits() {
        require(isAtOneOf(DIGITS));
        skipAll(DIGITS);
    }

    private boolean take(String word) {
        skipSpace();
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        return found;
    }

    private char next() {
        require(at < text.length());
        return text.charAt(at++);
    }

    private Json read(int depth) {
        require(depth >= 0);
        if (take("\"")) {
            return new Json(readText());
        }
        if (take("[")) {
            return new Json(readItems(depth));
        }
        if (take("{")) {
            return new Json(readMembers(depth));
        }
        if (take("null")) {
            return new Json(null);
        }
        boolean isTrue = take("true");
        return isTrue || take("false") ? new Json(isTrue) : readNumber();
    }

    private List<Json> readItems(int depth) {
        List<Json> items = new ArrayList<>();
        while (!take("]")) {
            require(items.isEmpty() || take(","));
            items.add(read(depth - 1));
        }
        return items;
    }

    private Map<String, Json> readMembers(int depth) {
        Map<String, Json> members = new LinkedHashMap<>();
        while (!take("}")) {
            require((members.isEmpty() || take(",")) && take("\""));
            String key = readText();
            require(take(":"));
            members.put(key, read(depth - 1));
        }
        return members;
    }

    private Json readNumber() {
        int from = at;
        skipOneOf("-");
        if (!skipOneOf("0")) {
            skipDigits();
        }
        if (skipOneOf(".")) {
            skipDigits();
        }
        if (skipOneOf("eE")) {
            skipOneOf("+-");
            skipDigits();
        }
        String literal = text.substring(from, at);
        try {
            return new Json(Long.parseLong(literal));
        } catch (NumberFormatException notWhole) {
            return Json.of(Double.parseDouble(literal));
        }
    }

    private String readText() {
        StringBuilder out = new StringBuilder();
        for (char letter = next(); letter != '"'; letter = next()) {
            require(letter >= ' ');
            out.append(letter == '\\' ? readEscaped() : letter);
        }
        return out.toString();
    }

    private char readEscaped() {
        char letter = next();
        if (letter == 'u') {
            for (int count = 0; count < 4; count++) {
                require(skipOneOf(DIGITS + "abcdefABCDEF"));
            }
            return (char) Integer.parseInt(text.substring(at - 4, at), 16);
        }
        int which = "\"\\/bfnrt".indexOf(letter);
        require(which >= 0);
        return "\"\\/\b\f\n\r\t".charAt(which);
    }
}
