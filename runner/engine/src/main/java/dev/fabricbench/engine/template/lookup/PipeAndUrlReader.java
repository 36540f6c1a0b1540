package dev.fabricbench.engine.template.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.Context;
import dev.fabricbench.engine.template.language.SearchPath;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.EvaluationLimits;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.problem.LocaleText;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLConnection;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Text from a command on this machine, or from a URL. Messages show neither, since both may hold a secret. */
final class PipeAndUrlReader {
    private static final Duration COMMAND_LIMIT = Duration.ofMinutes(5);

    private PipeAndUrlReader() {}

    static String run(String command, Context context) {
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", LocaleText.require(command, "the command"))
                .directory(new SearchPath(context).base().toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // What is inherited is left alone: putting it back would pass it through the locale's encoding.
        Map<String, String> environment = context.evaluation().environment();
        builder.environment().keySet().removeIf(name -> !environment.containsKey(name));
        environment.forEach((name, value) -> {
            if (!value.equals(System.getenv(name))) {
                builder.environment().put(name, value);
            }
        });
        try {
            return outputOf(builder.start(), context.evaluation().cancellation());
        } catch (IOException e) {
            throw new TemplateException("cannot run the command: " + e.getMessage());
        }
    }

    static String fetch(String url, Call call) {
        if (!call.flag("validate_certs", true)) {
            throw new TemplateException(
                    "validate_certs=false is not supported. Add the certificate to Java's trust store");
        }
        try {
            return read(connect(new URI(url), call).getInputStream());
        } catch (URISyntaxException e) {
            throw new TemplateException("invalid URL: " + e.getReason());
        } catch (IOException e) {
            throw new TemplateException("cannot read the URL: " + e.toString().replace(url, "it"));
        }
    }

    private static URLConnection connect(URI url, Call call) throws IOException {
        URLConnection connection = call.flag("use_proxy", true)
                ? url.toURL().openConnection()
                : url.toURL().openConnection(Proxy.NO_PROXY);
        int milliseconds = (int) (Numbers.toDouble(call.get("timeout", 10L)) * 1000);
        connection.setConnectTimeout(milliseconds);
        connection.setReadTimeout(milliseconds);
        connection.setRequestProperty("Accept", "*/*");
        Containers.mapping(call.get("headers", Map.of()))
                .forEach((name, value) -> connection.setRequestProperty(Python.str(name), Python.str(value)));
        if (call.flag("username")) {
            String credentials = call.text("username") + ":" + call.text("password", "");
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        }
        if (connection instanceof HttpURLConnection http
                && http.getResponseCode() >= HttpURLConnection.HTTP_MULT_CHOICE) {
            throw new TemplateException("the server answered with HTTP status " + http.getResponseCode());
        }
        return connection;
    }

    private static String outputOf(Process process, Cancellation cancellation) throws IOException {
        process.getOutputStream().close();
        FutureTask<String> output = new FutureTask<>(() -> readToTheEnd(process));
        // Reading cannot be interrupted, so it gets a thread that can be left behind.
        Thread reader = new Thread(output, "lookup");
        reader.setDaemon(true);
        reader.start();
        try (Cancellation.Registration unused = cancellation.onCancel(() -> output.cancel(false))) {
            return output.get(COMMAND_LIMIT.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new TemplateException("the command was stopped after " + COMMAND_LIMIT.toMinutes()
                    + " minutes. Run what takes longer as a task, with 'delegate_to: localhost'");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new TemplateException("cannot read the command's output: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        } catch (CancellationException e) {
            throw new CancelledException();
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> descendants = process.descendants().toList();
                process.toHandle().destroy();
                descendants.forEach(ProcessHandle::destroy);
            }
        }
    }

    private static String readToTheEnd(Process process) throws IOException, InterruptedException {
        String output = read(process.getInputStream());
        if (process.waitFor() != 0) {
            throw new TemplateException("the command ended with exit code " + process.exitValue());
        }
        return output;
    }

    private static String read(InputStream stream) throws IOException {
        try (stream) {
            byte[] bytes = stream.readNBytes(EvaluationLimits.MAX_CHARACTERS + 1);
            return new String(bytes, 0, EvaluationLimits.characters(bytes.length), UTF_8);
        }
    }
}
