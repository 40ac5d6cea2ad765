package arena.build;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A submission's classes, which it loads but never initialises, so that none of their code runs. */
final class Classes extends ClassLoader {
    private final Map<String, ClassFile> byName = new TreeMap<>();
    private final ClassLoader libraries;
    private String damaged;

    Classes(List<Path> jars) throws IOException {
        URL[] addresses = new URL[jars.size()];
        for (int index = 0; index < addresses.length; index++) {
            addresses[index] = jars.get(index).toUri().toURL();
        }
        libraries = new URLClassLoader(addresses);
    }

    /** Of two with one name, the first counts. */
    void add(String origin, byte[] bytes) {
        try {
            ClassFile file = new ClassFile(origin, bytes);
            if (!file.name.endsWith("-info")) {
                byName.putIfAbsent(file.name, file);
            }
        } catch (IOException error) {
            damaged = origin;
        }
    }

    /** Sorted by name. */
    Collection<ClassFile> files() throws Refusal {
        if (damaged != null) {
            throw new Refusal(damaged + " holds a damaged class, or one whose name is too long for a file");
        }
        return byName.values();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ClassFile file = byName.get(name);
        return file == null ? libraries.loadClass(name) : defineClass(name, file.bytes, 0, file.bytes.length);
    }
}
