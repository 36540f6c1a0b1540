package dev.fabricbench.engine.module.source;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.AtomicWrite;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Content;
import dev.fabricbench.engine.module.node.HttpRequest;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.Scratch;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class GetUrlModule implements HostModule {
    private static final Option<String> URL =
            Option.text("url", "An http, https, ftp or file URL.").required();
    private static final Option<String> DEST =
            Option.text("dest", "The file, or a folder to put it in.").required();
    private static final Option<String> CHECKSUM =
            Option.text("checksum", "As `sha256:DIGEST`, or `sha256:URL` of a list of digests.");
    private static final Option<Boolean> FORCE = Option.flag("force", "Download even if the file is up to date.");
    private static final Option<Long> TIMEOUT =
            Option.integer("timeout", "Seconds that the server may be silent.").orElse(10L);
    private static final Option<String> TMP_DEST = Option.text("tmp_dest", "The folder to download to first.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("get_url", "Downloads a file on the host.")
            .options(URL, DEST, CHECKSUM, FORCE, TIMEOUT, TMP_DEST, WriteOptions.BACKUP)
            .and(HttpRequest::declare)
            .and(Attributes::declare)
            .unsupported("unsafe_writes")
            .returns(
                    "dest", "url", "status_code", "msg", "checksum_src", "checksum_dest", "backup_file", "mode", "size")
            .build();
    private static final int NOT_MODIFIED = 304;
    private static final Pattern OFFERED_NAME = Pattern.compile("filename=\"?([^\";]+)");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String url = arguments.get(URL);
        RemoteFile existing =
                node.inspect(Inspection.of(node.expand(arguments.get(DEST))).following(true));
        Optional<Checksum> checksum = arguments
                .findFilled(CHECKSUM)
                .map(text -> Checksum.parse(
                        text,
                        HttpRequest.fileName(url),
                        list -> request(node, list, arguments).text()));
        ModuleResult result = ModuleResult.ok()
                .with("url", HttpRequest.withoutCredentials(url))
                .with("dest", existing.path());
        boolean mayKeep = existing.resolves() && !existing.isDirectory() && !arguments.get(FORCE);
        if (mayKeep
                && checksum.filter(wanted -> wanted.of(node, existing.path()).equals(wanted.value()))
                        .isPresent()) {
            return result.and(Attributes.from(arguments).applyTo(node, existing))
                    .with("msg", "file already exists");
        }
        HttpRequest request =
                request(node, url, arguments).flagIf(true, "location").flagIf(context.checkMode(), "head");
        if (mayKeep && checksum.isEmpty()) {
            Instant modified =
                    Instant.ofEpochSecond((long) existing.status().orElseThrow().modified());
            request.header("If-Modified-Since", httpDate(modified));
        }
        try (Scratch scratch =
                Scratch.inside(node, arguments.find(TMP_DEST).map(node::expand).orElse(""))) {
            HttpRequest.Response response = request.saveTo(scratch.file("download"));
            result = result.with("status_code", response.status()).with("msg", response.message());
            if (response.status() == NOT_MODIFIED && mayKeep) {
                return result.and(Attributes.from(arguments).applyTo(node, existing));
            }
            if (!response.isSuccess()) {
                return result.as(ModuleResult.Status.FAILED);
            }
            String target = existing.isDirectory() ? PosixPaths.join(existing.path(), name(response)) : existing.path();
            return context.checkMode()
                    ? result.alsoChangedIf(true).with("dest", target)
                    : result.and(install(node, scratch.file("download"), target, checksum, arguments));
        }
    }

    private static ModuleResult install(
            TaskHost node, String download, String target, Optional<Checksum> checksum, ModuleArguments arguments) {
        if (checksum.isPresent()) {
            String found = checksum.get().of(node, download);
            if (!found.equals(checksum.get().value())) {
                return ModuleResult.failed("The checksum of the download did not match "
                        + checksum.get().value() + "; it was " + found + ".");
            }
        }
        Content content = Content.of(node.inspect(Inspection.of(download).withDigest("sha1")))
                .withoutPermissions();
        RemoteFile file = node.inspect(Inspection.of(target).withDigest("sha1"));
        return new AtomicWrite(node, file, WriteOptions.from(arguments))
                .ensure(content)
                .with("dest", target)
                .with("checksum_src", content.sha1())
                .with("checksum_dest", file.digest().orElse(null));
    }

    private static HttpRequest request(TaskHost node, String url, ModuleArguments arguments) {
        return new HttpRequest(node, url).with(arguments).patience(arguments.get(TIMEOUT));
    }

    /** The name that the server offers, without any folder, else the one in the final URL. */
    private static String name(HttpRequest.Response response) {
        Matcher offered = OFFERED_NAME.matcher(response.headers().getOrDefault("content-disposition", ""));
        return offered.find() ? PosixPaths.basename(offered.group(1)) : HttpRequest.fileName(response.url());
    }

    private static String httpDate(Instant moment) {
        return DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
                .format(moment.atOffset(ZoneOffset.UTC));
    }
}
