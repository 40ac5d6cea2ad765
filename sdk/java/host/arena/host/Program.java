package arena.host;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Runs a program that is not on the SDK, so that it repeats and names its line as an agent does:
 * {@code Program MAIN_CLASS}. With no class it only shows that the host works on this JDK.
 */
public final class Program {
    private Program() { }

    /** Exits with status 1 after an exception, as {@code java} does. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Whereabouts.tellAtTimeLimit();
        Repeatable.fixOrderOfSets();
        Repeatable.seedSharedGenerators(0);
        if (arguments.length == 0) {
            return;
        }
        try {
            run(Class.forName(arguments[0], true, ClassLoader.getSystemClassLoader()));
        } catch (InvocationTargetException | LinkageError error) {
            System.out.flush();
            System.err.println(Traces.explainBriefly(error));
            System.exit(1);
        }
    }

    /** The method that {@code java} would start, or null. */
    public static Method mainOf(Class<?> type) {
        // Java 25 also starts a main that is not static or takes no arguments.
        boolean anyForm = Runtime.version().feature() >= 25;
        Method bare = null;
        for (Method method : type.getDeclaredMethods()) {
            boolean mayStart = anyForm || Modifier.isStatic(method.getModifiers());
            if (!mayStart || !"main".equals(method.getName()) || Modifier.isPrivate(method.getModifiers())) {
                continue;
            }
            if (method.getParameterCount() == 1 && method.getParameterTypes()[0] == String[].class) {
                return method;
            }
            if (method.getParameterCount() == 0 && anyForm) {
                bare = method;
            }
        }
        return bare;
    }

    private static void run(Class<?> type) throws ReflectiveOperationException {
        Method main = mainOf(type);
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }
}
