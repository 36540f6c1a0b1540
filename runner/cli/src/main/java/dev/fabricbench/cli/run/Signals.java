package dev.fabricbench.cli.run;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The only signal handler. A shutdown hook would learn neither which signal came nor of a second one.
 *
 * <p>{@code sun.misc.Signal} is kept in the JDK for this use (JEP 260). It is reached by reflection because javac's
 * warning about it cannot be suppressed.
 */
final class Signals implements AutoCloseable {
    private static final Map<String, ExitCode> HANDLED =
            Map.of("HUP", ExitCode.HUNG_UP, "INT", ExitCode.INTERRUPTED, "TERM", ExitCode.TERMINATED);

    private final Map<String, Object> replaced = new HashMap<>();

    /** Reports each signal, by its exit code, until this is closed. */
    Signals(Consumer<ExitCode> listener) {
        HANDLED.forEach((name, code) -> {
            InvocationHandler onSignal = (proxy, method, arguments) -> {
                listener.accept(code);
                return null;
            };
            install(
                            name,
                            type -> Proxy.newProxyInstance(
                                    Signals.class.getClassLoader(), new Class<?>[] {type}, onSignal))
                    .ifPresent(previous -> replaced.put(name, previous));
        });
    }

    @Override
    public void close() {
        replaced.forEach((name, previous) -> install(name, type -> previous));
    }

    /** Returns the handler that was there, or nothing where the JVM keeps the signal to itself. */
    private static Optional<Object> install(String name, Function<Class<?>, Object> handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Method handle = signal.getMethod("handle", signal, handlerType);
            return Optional.ofNullable(handle.invoke(
                    null, signal.getConstructor(String.class).newInstance(name), handler.apply(handlerType)));
        } catch (InvocationTargetException refused) {
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java runtime lacks the module jdk.unsupported", e);
        }
    }
}
