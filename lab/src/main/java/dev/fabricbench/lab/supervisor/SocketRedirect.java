package dev.fabricbench.lab.supervisor;

import java.io.FileDescriptor;
import java.lang.ProcessBuilder.Redirect;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.channels.SocketChannel;

/**
 * Gives a socket to a child process, as inetd does.
 *
 * <p>Java has no public way to do this. The alternative is to copy every byte through this process, which would
 * distort what is measured over SSH. So this borrows the redirect that {@link ProcessBuilder#startPipeline} uses to
 * pass a file descriptor on. The supervisor's command line opens the two packages for it.
 */
final class SocketRedirect {
    private SocketRedirect() {}

    static Redirect of(SocketChannel socket) {
        try {
            FileDescriptor descriptor = (FileDescriptor) descriptorField(socket).get(socket);
            Constructor<?> constructor =
                    Class.forName("java.lang.ProcessBuilder$RedirectPipeImpl").getDeclaredConstructor();
            constructor.setAccessible(true);
            Redirect redirect = (Redirect) constructor.newInstance();
            descriptorField(redirect).set(redirect, descriptor);
            return redirect;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the lab does not support Java " + Runtime.version() + ": " + e, e);
        }
    }

    private static Field descriptorField(Object holder) throws NoSuchFieldException {
        Field field = holder.getClass().getDeclaredField("fd");
        field.setAccessible(true);
        return field;
    }
}
