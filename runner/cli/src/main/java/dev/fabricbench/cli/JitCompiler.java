package dev.fabricbench.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps the JVM's optimising compiler to ciphers and digests, which large files need. On all else
 * it would spend a quarter of a run's processor time, and finish too late to repay it.
 *
 * <p>A jar cannot carry JVM options, so this does what {@code jcmd PID Compiler.directives_add} does.
 * The public way there, the platform MBean server, costs as much as it saves; the manifest opens a shorter one.
 */
final class JitCompiler {
    private static final String PACKAGE = "com.sun.management.internal.";

    private JitCompiler() {}

    static void restrain() {
        try (InputStream directives =
                requireNonNull(JitCompiler.class.getResourceAsStream("compiler-directives.json"))) {
            // Loads the native library.
            Class.forName(PACKAGE + "PlatformMBeanProviderImpl");
            Class<?> commands = Class.forName(PACKAGE + "DiagnosticCommandImpl");
            Method instance = commands.getDeclaredMethod("getDiagnosticCommandMBean");
            Method execute = commands.getDeclaredMethod("executeDiagnosticCommand", String.class);
            if (instance.trySetAccessible() && execute.trySetAccessible()) {
                Path file = Files.createTempFile("fabricbench-", ".json");
                try {
                    Files.write(file, directives.readAllBytes());
                    execute.invoke(instance.invoke(null), "Compiler.directives_add \"" + file + "\"");
                } finally {
                    Files.delete(file);
                }
            }
        } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError e) {
            // On another JVM the run only takes longer.
        }
    }
}
