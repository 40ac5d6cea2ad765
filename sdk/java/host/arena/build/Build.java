package arena.build;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Builds the submission in the working folder, without running any of it: {@code Build SDK_CLASSES [LIBRARY...]}.
 *
 * <p>It writes no file, and prints a zip. That holds {@code classes/}, {@code warnings} and {@code start} (the host's
 * class and its arguments, a line each), or else {@code diagnostics} or {@code refusal}. Any other end says nothing
 * against the submission.
 */
public final class Build {
    private Build() { }

    /** See the class. */
    public static void main(String[] arguments) throws IOException {
        List<Path> classPath = new ArrayList<>();
        for (String argument : arguments) {
            classPath.add(Path.of(argument));
        }
        Map<String, byte[]> result = new TreeMap<>();
        try {
            build(classPath, result);
        } catch (Refusal refusal) {
            result.put(refusal.diagnostics ? "diagnostics" : "refusal", bytesOf(refusal.getMessage()));
        }
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(System.out))) {
            for (Map.Entry<String, byte[]> file : result.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
    }

    private static void build(List<Path> classPath, Map<String, byte[]> result) throws IOException, Refusal {
        Classes classes = new Classes(classPath.subList(1, classPath.size()));
        List<Path> sources = filesEnding(".java");
        if (sources.isEmpty()) {
            for (Path file : filesEnding(".class")) {
                classes.add(file.toString(), Files.readAllBytes(file));
            }
        } else {
            result.put("warnings", bytesOf(new Javac(classPath).compile(sources, classes)));
        }
        result.put("start", bytesOf(String.join("\n", new EntryPoint(classes).hostCommand())));
        for (ClassFile file : classes.files()) {
            result.put("classes/" + file.name.replace('.', '/') + ".class", file.bytes);
        }
    }

    private static List<Path> filesEnding(String extension) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(Path.of(""))) {
            for (Object each : paths.sorted().toArray()) {
                Path path = (Path) each;
                if (path.toString().endsWith(extension) && Files.isRegularFile(path)) {
                    found.add(path);
                }
            }
        }
        return found;
    }

    private static byte[] bytesOf(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
