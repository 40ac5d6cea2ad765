package arena.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;

/** A source file that may be called anything: course sites and browsers rename what is uploaded twice. */
final class Source extends SimpleJavaFileObject {
    private final String name;
    private final String text;

    Source(Path path) throws IOException {
        super(path.toUri(), Kind.SOURCE);
        name = path.toString();
        text = Files.readString(path);
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** The compiler also asks this of "module-info" and "package-info". */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return !simpleName.contains("-") || super.isNameCompatible(simpleName, kind);
    }
}
