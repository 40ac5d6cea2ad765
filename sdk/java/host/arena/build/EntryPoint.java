package arena.build;

import arena.Agent;
import arena.host.Host;
import arena.host.Program;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.jar.Manifest;

/** Finds the class that plays: an agent, or else one with a {@code main}. */
final class EntryPoint {
    private final Classes classes;
    private final Map<Class<?>, ClassFile> loaded = new LinkedHashMap<>();
    private final List<Class<?>> agents = new ArrayList<>();
    private final List<Class<?>> programs = new ArrayList<>();
    /** Why there is nothing to play, if that turns out to be so. */
    private String hint = "it compiles, but no class implements a game's interface, such as arena.maze.MazeAgent, "
            + "or has a main method; start from 'arena new GAME --lang java'";

    EntryPoint(Classes classes) {
        this.classes = classes;
    }

    /** The host's class, then its arguments. */
    List<String> hostCommand() throws Refusal {
        for (ClassFile file : classes.files()) {
            try {
                examine(classes.loadClass(file.name), file);
            } catch (UnsupportedClassVersionError error) {
                int here = Runtime.version().feature();
                hint = file.release <= here ? file.origin + " cannot be loaded: " + error
                        : file.origin + " was compiled for Java " + file.release + ", but this is Java " + here
                                + "; hand in the source, or compile with 'javac --release " + here + "'";
            } catch (ClassNotFoundException | LinkageError | SecurityException error) {
                // A jar often holds classes that are never used, and that need what it lacks.
                hint = file.origin + " cannot be loaded: " + error;
            }
        }
        if (!agents.isEmpty()) {
            return agentCommand(chosenAgent());
        }
        if (programs.isEmpty()) {
            throw new Refusal(hint);
        }
        return List.of(Program.class.getName(), chosenProgram().getName());
    }

    private void examine(Class<?> type, ClassFile file) {
        // A jar may hold a copy of the SDK.
        if (type.getClassLoader() != classes) {
            return;
        }
        loaded.put(type, file);
        boolean standsAlone = type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers());
        if (gameOf(type) != null && standsAlone && !Modifier.isAbstract(type.getModifiers())) {
            agents.add(type);
        }
        if (Program.mainOf(type) != null) {
            programs.add(type);
        }
        for (Method method : type.getDeclaredMethods()) {
            if ("act".equals(method.getName()) && !Agent.class.isAssignableFrom(type)) {
                hint = described(type) + " has a method act, but does not implement its game's interface, as in "
                        + "'class " + type.getSimpleName() + " implements " + interfaceFor(method) + "'";
            }
        }
    }

    /** The interface of the game whose observation {@code act} takes, or a pattern if that does not tell. */
    private static String interfaceFor(Method act) {
        for (Class<?> parameter : act.getParameterTypes()) {
            if (parameter.getPackageName().startsWith("arena.")) {
                String game = parameter.getPackageName().substring("arena.".length());
                return Character.toUpperCase(game.charAt(0)) + game.substring(1) + "Agent";
            }
        }
        return "<Game>Agent";
    }

    private Class<?> chosenAgent() throws Refusal {
        List<Class<?>> candidates = new ArrayList<>(agents);
        prefer(candidates, type -> "MyAgent".equals(type.getSimpleName()));
        prefer(candidates, this::isUsedByNoOther);
        return onlyOne(candidates, "agents", "call the one that plays MyAgent");
    }

    private Class<?> chosenProgram() throws Refusal {
        List<Class<?>> candidates = new ArrayList<>(programs);
        String named = mainClassOfManifest();
        prefer(candidates, type -> type.getName().equals(named));
        prefer(candidates, type -> "Main".equals(type.getSimpleName()));
        prefer(candidates, this::isUsedByNoOther);
        return onlyOne(candidates, "classes with a main method", "call the one that plays Main");
    }

    private List<String> agentCommand(Class<?> agent) throws Refusal {
        String game = gameOf(agent).getPackageName();
        try {
            if (Host.constructorOf(agent, Class.forName(game + ".Briefing")) == null) {
                throw new Refusal(described(agent) + " needs a constructor that takes nothing, or only an " + game
                        + ".Briefing");
            }
        } catch (ClassNotFoundException | LinkageError error) {
            throw new Refusal(described(agent) + " cannot be loaded: " + error);
        }
        return List.of(Host.class.getName(), agent.getName(), game + ".Protocol");
    }

    /** The SDK's interface that {@code type} implements, or null. */
    private Class<?> gameOf(Class<?> type) {
        if (type == null || type == Agent.class || !Agent.class.isAssignableFrom(type)) {
            return null;
        }
        if (type.getClassLoader() == Agent.class.getClassLoader()) {
            return type;
        }
        for (Class<?> implemented : type.getInterfaces()) {
            if (gameOf(implemented) != null) {
                return gameOf(implemented);
            }
        }
        return gameOf(type.getSuperclass());
    }

    private boolean isUsedByNoOther(Class<?> type) {
        List<Class<?>> rivals = agents.isEmpty() ? programs : agents;
        return rivals.stream().noneMatch(other -> other != type && loaded.get(other).uses.contains(type.getName()));
    }

    private static void prefer(List<Class<?>> candidates, Predicate<Class<?>> wanted) {
        if (candidates.size() > 1 && candidates.stream().anyMatch(wanted)) {
            candidates.removeIf(wanted.negate());
        }
    }

    private Class<?> onlyOne(List<Class<?>> candidates, String kind, String advice) throws Refusal {
        if (candidates.size() > 1) {
            throw new Refusal("it has several " + kind + ", among them " + described(candidates.get(0)) + " and "
                    + described(candidates.get(1)) + "; " + advice + ", or move the others out of the folder");
        }
        return candidates.get(0);
    }

    private String described(Class<?> type) {
        return type.getName() + " (" + loaded.get(type).origin + ")";
    }

    private static String mainClassOfManifest() {
        Path path = Path.of("META-INF", "MANIFEST.MF");
        if (!Files.isRegularFile(path)) {
            return null;
        }
        try (InputStream in = Files.newInputStream(path)) {
            return new Manifest(in).getMainAttributes().getValue("Main-Class");
        } catch (IOException | IllegalArgumentException malformed) {
            return null;
        }
    }
}
