package arena.build;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The JDK's compiler, on those of a submission's sources that its author's own build would have shipped. */
final class Javac {
    /** By default, the first + of two strings links method handles, which takes as long as starting Java. */
    private static final List<String> OPTIONS = List.of("-g", "-proc:none", "-XDstringConcat=inline", "-Xmaxerrs", "5",
            "-Xmaxwarns", "10", "-Xlint:divzero,empty,fallthrough,finally,overrides");
    private static final List<String> TEST_LIBRARIES = List.of("org.junit.", "junit.", "org.testng.");
    private static final Pattern NAMES_A_LINE = Pattern.compile(":\\d+: error: ");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    private final Path sdk;

    /** The SDK comes first in {@code classPath}. */
    Javac(List<Path> classPath) throws IOException {
        sdk = classPath.get(0);
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        // Or the compiler would look for plugins of its own in the submission's libraries.
        files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    }

    /** Returns the warnings. */
    String compile(List<Path> paths, Classes classes) throws IOException, Refusal {
        List<JavaFileObject> sources = sourcesToCompile(paths);
        if (sources.isEmpty()) {
            throw new Refusal("it has only tests, and no agent");
        }
        StringWriter log = new StringWriter();
        if (compiler.getTask(log, writingTo(classes), null, OPTIONS, null, sources).call()) {
            return log.toString();
        }
        if (!NAMES_A_LINE.matcher(log.toString()).find()) {
            throw new IOException(log.toString());
        }
        throw new Refusal(log.toString(), true);
    }

    private List<JavaFileObject> sourcesToCompile(List<Path> paths) throws IOException, Refusal {
        Map<String, Source> byName = new HashMap<>();
        List<Source> all = new ArrayList<>();
        for (Path path : paths) {
            if (!path.endsWith("module-info.java") && !path.endsWith("package-info.java")) {
                all.add(new Source(path));
                byName.put(path.toString(), all.get(all.size() - 1));
            }
        }
        List<JavaFileObject> sources = new ArrayList<>();
        if (all.isEmpty()) {
            return sources;
        }
        Map<String, String> homes = new HashMap<>();
        JavacTask parser = (JavacTask) compiler.getTask(new StringWriter(), files, null, OPTIONS, null, all);
        for (CompilationUnitTree unit : parser.parse()) {
            String file = unit.getSourceFile().getName();
            List<String> declared = classesOf(unit);
            if (isTest(unit) || !declared.isEmpty() && isOfSdk(declared.get(0))) {
                continue;
            }
            for (String name : declared) {
                String other = homes.put(name, file);
                if (other != null && !other.equals(file)) {
                    throw new Refusal(other + " and " + file + " both define the class " + name
                            + "; if one is a backup copy, move it out of the folder");
                }
            }
            sources.add(byName.get(file));
        }
        return sources;
    }

    private static List<String> classesOf(CompilationUnitTree unit) {
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        List<String> names = new ArrayList<>();
        for (Tree type : unit.getTypeDecls()) {
            // A class whose name did not parse is called <error>.
            if (type instanceof ClassTree && !((ClassTree) type).getSimpleName().toString().startsWith("<")) {
                names.add(prefix + ((ClassTree) type).getSimpleName());
            }
        }
        return names;
    }

    private static boolean isTest(CompilationUnitTree unit) {
        for (ImportTree imported : unit.getImports()) {
            for (String library : TEST_LIBRARIES) {
                if (imported.getQualifiedIdentifier().toString().startsWith(library)) {
                    return true;
                }
            }
        }
        String path = "/" + unit.getSourceFile().getName();
        return path.contains("/src/test/") || path.startsWith("/test/java/");
    }

    /** Students copy the SDK into their projects, for their editors. */
    private boolean isOfSdk(String name) {
        return name.startsWith("arena.") && Files.exists(sdk.resolve(name.replace('.', '/') + ".class"));
    }

    private JavaFileManager writingTo(Classes classes) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
                                                       FileObject source) {
                return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.add(source.getName(), toByteArray());
                            }
                        };
                    }
                };
            }
        };
    }
}
