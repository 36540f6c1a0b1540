package dev.fabricbench.engine.module.source;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.HttpRequest;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A working copy on a node, and its remote. */
record GitRepository(TaskHost node, String folder, String remote, Map<String, String> environment) {
    private static final Pattern COMMIT = Pattern.compile("\\p{XDigit}{7,64}");

    /**
     * What a version names in the remote.
     *
     * @param reference the full name of a branch or tag, or an empty text for a bare commit
     */
    record Target(String commit, String reference) {
        Optional<String> branch() {
            return reference.startsWith("refs/heads/")
                    ? Optional.of(reference.substring("refs/heads/".length()))
                    : Optional.empty();
        }
    }

    Target resolve(String url, String version) {
        String head = "refs/heads/" + version;
        String tag = "refs/tags/" + version;
        Command list = command(CommandWords.of("git", "ls-remote", "--symref", "--", url, version, tag + "^{}"));
        Map<String, String> commits = new HashMap<>();
        String defaultBranch = "";
        for (String line : node.output(list, "reach " + HttpRequest.withoutCredentials(url))
                .lines()
                .toList()) {
            List<String> words = Lines.words(line);
            if (words.size() == 3 && words.get(2).equals("HEAD")) {
                defaultBranch = words.get(1);
            } else if (words.size() == 2) {
                commits.put(words.get(1), words.get(0));
            }
        }
        if (version.equals("HEAD") && commits.containsKey("HEAD")) {
            return new Target(commits.get("HEAD"), defaultBranch);
        }
        for (String reference : List.of(head, tag + "^{}", tag)) {
            if (commits.containsKey(reference)) {
                return new Target(commits.get(reference), reference.replace("^{}", ""));
            }
        }
        if (!COMMIT.matcher(version).matches()) {
            throw failed("git: " + HttpRequest.withoutCredentials(url) + " has no branch or tag '" + version + "'.");
        }
        return new Target(version.toLowerCase(Locale.ROOT), "");
    }

    void create(String url) {
        node.require(
                command(CommandWords.of("git", "init", "--quiet", "--", folder)), "create a repository in " + folder);
        git("remote", "add", "--", remote, url);
    }

    /** Nothing before the first checkout. */
    Optional<String> head() {
        return ask("rev-parse", "--verify", "--quiet", "HEAD");
    }

    Optional<String> url() {
        return ask("config", "--get", "remote." + remote + ".url");
    }

    boolean isAt(Target target) {
        return head().filter(commit -> commit.startsWith(target.commit())).isPresent()
                && target.branch()
                        .map(branch -> ask("symbolic-ref", "--quiet", "HEAD").equals(Optional.of(target.reference())))
                        .orElse(true);
    }

    boolean hasLocalChanges() {
        return !git("status", "--porcelain", "--untracked-files=no").isEmpty();
    }

    /** With a depth or for a single branch only the target is fetched, where the remote can send it alone. */
    void fetch(Target target, Optional<Long> depth, boolean single, Optional<String> refspec) {
        boolean narrow = (single || depth.isPresent()) && !target.reference().isEmpty();
        String tracking = "refs/remotes/" + remote + "/";
        String wanted = "+" + target.reference() + ":"
                + target.reference().replaceFirst("^refs/heads/", Matcher.quoteReplacement(tracking));
        git(CommandWords.of("fetch", "--quiet", "--force")
                .option("--depth", depth.filter(unused -> narrow))
                .addIf(!narrow, "--tags")
                .add("--", remote, narrow ? wanted : "+refs/heads/*:" + tracking + "*")
                .add(refspec.stream().toList()));
    }

    void checkOut(Target target) {
        Optional<String> branch = target.branch();
        if (branch.isPresent()) {
            git(
                    "checkout",
                    "--quiet",
                    "--force",
                    "-B",
                    branch.get(),
                    "--track",
                    "refs/remotes/" + remote + "/" + branch.get());
        } else {
            git("checkout", "--quiet", "--force", "--detach", target.commit());
        }
    }

    String git(String... words) {
        return git(CommandWords.of(words));
    }

    private String git(CommandWords words) {
        Command command = command(CommandWords.of("git", "-C", folder).add(words.list()));
        return node.output(command, "run git " + words.list().get(0) + " in " + folder)
                .strip();
    }

    private Optional<String> ask(String... words) {
        CommandResult result =
                node.run(command(CommandWords.of("git", "-C", folder).add(words)));
        return result.succeeded() ? Optional.of(result.stdout().text().strip()) : Optional.empty();
    }

    private Command command(CommandWords words) {
        return words.tool().withEnvironment(environment);
    }
}
