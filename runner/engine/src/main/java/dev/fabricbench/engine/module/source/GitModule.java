package dev.fabricbench.engine.module.source;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.Tree;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

final class GitModule implements HostModule {
    private static final Option<String> REPO =
            Option.text("repo", "The repository's address.").alias("name").required();
    private static final Option<String> DEST =
            Option.text("dest", "The working copy's folder.").required();
    private static final Option<String> VERSION =
            Option.text("version", "A branch, a tag or a commit.").orElse("HEAD");
    private static final Option<String> REMOTE =
            Option.text("remote", "The remote's name.").orElse("origin");
    private static final Option<String> REFSPEC = Option.text("refspec", "More to fetch, for a commit on no branch.");
    private static final Option<Long> DEPTH = Option.integer("depth", "How many commits of history to fetch.");
    private static final Option<Boolean> SINGLE_BRANCH = Option.flag("single_branch", "Fetch only `version`.");
    private static final Option<Boolean> UPDATE = Option.bool(
                    "update", "Bring a working copy that is there up to date.")
            .orElse(true);
    private static final Option<Boolean> CLONE =
            Option.bool("clone", "Make the working copy if it is missing.").orElse(true);
    private static final Option<Boolean> FORCE = Option.flag("force", "Discard local changes.");
    private static final Option<Boolean> RECURSIVE =
            Option.bool("recursive", "Check out submodules too.").orElse(true);
    private static final Option<String> KEY_FILE = Option.text("key_file", "An SSH key on the host.");
    private static final Option<String> SSH_OPTS = Option.text("ssh_opts", "Options for ssh.");
    private static final Option<Boolean> ACCEPT_HOSTKEY =
            Option.flag("accept_hostkey", "Do not check the server's SSH key.");
    private static final Option<Boolean> ACCEPT_NEWHOSTKEY =
            Option.flag("accept_newhostkey", "Accept the SSH key of a server not seen before.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("git", "Checks out a version of a Git repository.")
            .options(REPO, DEST, VERSION, REMOTE, REFSPEC, DEPTH, SINGLE_BRANCH, UPDATE, CLONE, FORCE, RECURSIVE)
            .options(KEY_FILE, SSH_OPTS, ACCEPT_HOSTKEY, ACCEPT_NEWHOSTKEY)
            .unsupported(
                    "archive",
                    "archive_prefix",
                    "bare",
                    "executable",
                    "gpg_allowlist",
                    "reference",
                    "separate_git_dir",
                    "track_submodules",
                    "umask",
                    "verify_commit")
            .returns("before", "after", "remote_url_changed")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String url = arguments.get(REPO).startsWith("~") ? node.expand(arguments.get(REPO)) : arguments.get(REPO);
        String folder = node.expand(arguments.get(DEST));
        GitRepository repository = new GitRepository(node, folder, arguments.get(REMOTE), environment(node, arguments));
        boolean exists =
                node.inspect(Inspection.of(PosixPaths.join(folder, ".git"))).exists();
        Optional<String> before = exists ? repository.head() : Optional.empty();
        ModuleResult result = ModuleResult.ok().with("before", before.orElse(null));
        if (before.isPresent() && !arguments.get(UPDATE)) {
            return result.with("after", before.get());
        }
        if (!exists
                && node.inspect(Inspection.of(folder)).exists()
                && !Tree.under(node, folder, 1, false).all().isEmpty()) {
            return result.failing("git: " + folder + " already exists and is not an empty directory.");
        }
        boolean dirty = before.isPresent() && repository.hasLocalChanges();
        if (dirty && !arguments.get(FORCE)) {
            return result.failing("Local modifications exist in the destination: " + folder + " (force=no).");
        }
        GitRepository.Target target = repository.resolve(url, arguments.get(VERSION));
        boolean moved = exists && !repository.url().map(GitModule::plain).equals(Optional.of(plain(url)));
        result = result.alsoChangedIf(dirty || moved).with("remote_url_changed", moved);
        if (context.checkMode() || (!exists && !arguments.get(CLONE))) {
            return result.alsoChangedIf(!before.orElse("").startsWith(target.commit()))
                    .with("after", target.commit());
        }
        if (!exists) {
            repository.create(url);
        } else if (moved) {
            repository.git("remote", repository.url().isPresent() ? "set-url" : "add", "--", repository.remote(), url);
        }
        if (dirty || !repository.isAt(target)) {
            repository.fetch(
                    target, arguments.find(DEPTH), arguments.get(SINGLE_BRANCH), arguments.findFilled(REFSPEC));
            repository.checkOut(target);
        }
        if (arguments.get(RECURSIVE)
                && node.inspect(Inspection.of(PosixPaths.join(folder, ".gitmodules")))
                        .exists()) {
            repository.git("submodule", "sync", "--recursive");
            result = result.alsoChangedIf(!repository
                    .git("submodule", "update", "--init", "--recursive")
                    .isEmpty());
        }
        Optional<String> after = repository.head();
        return result.alsoChangedIf(!after.equals(before)).with("after", after.orElse(null));
    }

    private static String plain(String url) {
        return StringUtils.stripEnd(url.replaceFirst("^file://", ""), "/");
    }

    private static Map<String, String> environment(TaskHost node, ModuleArguments arguments) {
        List<String> ssh = CommandWords.of()
                .add(ShellWords.split(arguments.find(SSH_OPTS).orElse("")))
                .option("-i", arguments.findFilled(KEY_FILE).map(node::expand))
                .addIf(arguments.has(KEY_FILE), "-o", "IdentitiesOnly=yes")
                .addIf(arguments.get(ACCEPT_HOSTKEY), "-o", "StrictHostKeyChecking=no")
                .addIf(arguments.get(ACCEPT_NEWHOSTKEY), "-o", "StrictHostKeyChecking=accept-new")
                .list();
        return ssh.isEmpty()
                ? Map.of("GIT_TERMINAL_PROMPT", "0")
                : Map.of("GIT_TERMINAL_PROMPT", "0", "GIT_SSH_COMMAND", "ssh -o BatchMode=yes " + ShellWords.join(ssh));
    }
}
