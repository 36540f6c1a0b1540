package dev.fabricbench.engine.module.file;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class StatModule implements HostModule {
    static final Option<String> ALGORITHM = Option.text("checksum_algorithm", "The kind of checksum.")
            .alias("checksum", "checksum_algo")
            .oneOf("md5", "sha1", "sha224", "sha256", "sha384", "sha512")
            .orElse("sha1");

    private static final Option<String> PATH =
            Option.text("path", "The file.").alias("dest", "name").required();
    private static final Option<Boolean> FOLLOW = Option.flag("follow", "Report on what a link leads to.");
    private static final Option<Boolean> GET_CHECKSUM =
            Option.bool("get_checksum", "Read the file for its checksum.").orElse(true);
    private static final Option<Boolean> GET_MIME = Option.flag(
                    "get_mime", "Add `mimetype` and `charset`, from the program `file`.")
            .alias("mime", "mime_type", "mime-type");
    private static final Option<Boolean> GET_ATTRIBUTES =
            Option.flag("get_attributes", "Has no effect.").alias("attr", "attributes");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("stat", "Reports on a file.")
            .options(PATH, FOLLOW, GET_CHECKSUM, ALGORITHM, GET_MIME, GET_ATTRIBUTES)
            .unsupported("get_selinux_context")
            .returns("stat")
            .differs(
                    "`get_mime` is off by default. `attributes`, `attr_flags`, `version` and `device_type` are not returned.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String path = node.expand(arguments.get(PATH));
        if (path.isEmpty()) {
            return ModuleResult.ok().with("stat", Map.of("exists", false));
        }
        String algorithm = arguments.get(GET_CHECKSUM) ? arguments.get(ALGORITHM) : "";
        RemoteFile file = node.inspect(
                Inspection.of(path).following(arguments.get(FOLLOW)).withDigest(algorithm));
        if (!file.exists() || (arguments.get(FOLLOW) && !file.resolves())) {
            return ModuleResult.ok().with("stat", Map.of("exists", false));
        }
        Map<String, Object> stat = new LinkedHashMap<>();
        stat.put("exists", true);
        stat.put("path", path);
        stat.putAll(file.status().orElseThrow().details());
        stat.put("readable", file.allows('r'));
        stat.put("writeable", file.allows('w'));
        stat.put("executable", file.allows('x'));
        if (file.isLink()) {
            stat.put("lnk_target", file.linkTarget());
            stat.put(
                    "lnk_source",
                    Lines.withoutEnding(node.steps(List.of(List.of("readlink", "-m", "--", path)), "follow " + path)));
        } else {
            file.digest().ifPresent(digest -> stat.put("checksum", digest));
        }
        if (arguments.get(GET_MIME)) {
            String[] mime = node.run(TaskHost.tool("file", "--brief", "--mime", "--", path))
                    .stdout()
                    .text()
                    .strip()
                    .split("; charset=", -1);
            stat.put("mimetype", mime.length == 2 ? mime[0] : "unknown");
            stat.put("charset", mime.length == 2 ? mime[1] : "unknown");
        }
        return ModuleResult.ok().with("stat", stat);
    }
}
