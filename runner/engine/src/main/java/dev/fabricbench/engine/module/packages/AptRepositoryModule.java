package dev.fabricbench.engine.module.packages;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.FileMode;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.Tree;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

final class AptRepositoryModule implements HostModule {
    private static final Option<String> REPO =
            Option.text("repo", "A line of sources.list.").required();
    private static final Option<String> STATE = Option.text("state", "Whether apt is to use it.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<String> FILENAME =
            Option.text("filename", "The file in sources.list.d, without `.list`.");
    private static final Option<FileMode> MODE = Option.of("mode", FileMode.TYPE, "The file's permissions.");
    private static final Option<Boolean> UPDATE_CACHE = Option.bool(
                    "update_cache", "Fetch the package lists after a change.")
            .alias("update-cache")
            .orElse(true);
    private static final Option<Long> RETRIES =
            Option.integer("update_cache_retries", "How often to try that.").orElse(5L);
    private static final ModuleSpec SPEC = ModuleSpec.builtin(
                    "apt_repository", "Adds or removes a source of packages for apt.")
            .options(REPO, STATE, FILENAME, MODE, UPDATE_CACHE, RETRIES)
            .unsupported("codename", "install_python_apt", "update_cache_retry_max_delay", "validate_certs")
            .returns("repo", "state")
            .differs("`ppa:` is refused. A file whose last source is removed stays, empty.")
            .build();
    private static final String FOLDER = "/etc/apt/sources.list.d";
    private static final Duration LOCK_PATIENCE = Duration.ofMinutes(1);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String source = normalised(arguments.get(REPO));
        if (!source.matches("deb(-src)? .*\\w+:.* .+")) {
            return ModuleResult.failed(
                    "apt_repository: write 'repo' as a line of sources.list, like 'deb https://host/path suite main'.");
        }
        Predicate<String> same = line -> normalised(line).equals(source);
        TextEditor editor = TextEditor.of(
                node,
                WriteOptions.of(Attributes.NONE.withMode(arguments.find(MODE))).creatingFolders());
        Function<String, ModuleResult> remove =
                file -> editor.editLines(file, lines -> Lines.replacing(lines, same, Optional.empty()));
        List<String> holders = filesWith(node, same);
        String own = FOLDER + "/" + arguments.findFilled(FILENAME).orElseGet(() -> suggestedName(source)) + ".list";
        boolean present = arguments.get(STATE).equals("present");
        ModuleResult result = ModuleResult.ok();
        if (!present) {
            result = holders.stream().map(remove).reduce(result, ModuleResult::and);
        } else if (holders.isEmpty()) {
            result = editor.editLines(own, lines -> Lines.replacing(lines, same, Optional.of(source)));
        }
        if (result.changed() && arguments.get(UPDATE_CACHE)) {
            try {
                new Apt(node, LOCK_PATIENCE).update(Duration.ZERO, arguments.get(RETRIES));
            } catch (ProblemException e) {
                // A source that does not work would break every later use of apt.
                if (present) {
                    var unused = remove.apply(own);
                }
                throw e;
            }
        }
        return result.withoutValues().with("repo", arguments.get(REPO)).with("state", arguments.get(STATE));
    }

    private static List<String> filesWith(TaskHost node, Predicate<String> wanted) {
        Stream<String> lists = Tree.under(node, FOLDER, 1, true).entries().stream()
                .map(Tree.Entry::path)
                .filter(path -> path.endsWith(".list"));
        return Stream.concat(Stream.of("/etc/apt/sources.list"), lists)
                .filter(path -> node.text(path).orElse("").lines().anyMatch(wanted))
                .toList();
    }

    /** The address without its scheme and user, with underscores for all else than letters and digits. */
    private static String suggestedName(String source) {
        String address =
                Lines.words(source.replaceFirst("\\[[^]]*]", "")).get(1).replaceFirst("^\\w+://([^/@]*@)?", "");
        return StringUtils.strip(address.replaceAll("[^a-zA-Z0-9]+", "_"), "_");
    }

    private static String normalised(String line) {
        return StringUtils.normalizeSpace(StringUtils.substringBefore(line, "#"));
    }
}
