package dev.fabricbench.engine.module.account;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Account;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.Folders;
import dev.fabricbench.engine.module.node.HttpRequest;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.TextEditor;
import dev.fabricbench.engine.module.node.WriteOptions;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.util.List;
import java.util.Optional;

final class AuthorizedKeyModule implements HostModule {
    private static final Option<String> USER =
            Option.text("user", "Whose file.").required();
    private static final Option<String> KEY =
            Option.text("key", "Public keys, one a line, or a URL of them.").required();
    private static final Option<String> STATE = Option.text("state", "Whether they may log in.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<String> PATH = Option.text("path", "The file, instead of `~/.ssh/authorized_keys`.");
    private static final Option<Boolean> MANAGE_DIR =
            Option.bool("manage_dir", "Make its folder, private to the user.").orElse(true);
    private static final Option<String> KEY_OPTIONS = Option.text("key_options", "Options before each key.");
    private static final Option<String> COMMENT = Option.text("comment", "The comment after each key.");
    private static final Option<Boolean> EXCLUSIVE = Option.flag("exclusive", "Remove all other keys.");
    private static final Option<Boolean> FOLLOW =
            Option.flag("follow", "If the file is a link, edit what it leads to.");
    private static final ModuleSpec SPEC = ModuleSpec.inCollection(
                    "ansible.posix", "authorized_key", "Allows or forbids SSH keys for a user.")
            .alsoNamed("ansible.builtin.authorized_key")
            .options(
                    USER,
                    KEY,
                    STATE,
                    PATH,
                    MANAGE_DIR,
                    KEY_OPTIONS,
                    COMMENT,
                    EXCLUSIVE,
                    FOLLOW,
                    HttpRequest.VALIDATE_CERTS)
            .returns("keyfile", "user", "state")
            .differs(
                    "Without `follow`, a link is refused instead of replaced. `exclusive` with no key at all is refused.")
            .build();
    private static final long PATIENCE_SECONDS = 10;

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        List<KeyLine> keys = keys(node, arguments);
        boolean present = arguments.get(STATE).equals("present");
        if (keys.isEmpty() && arguments.get(EXCLUSIVE)) {
            return ModuleResult.failed("authorized_key: 'key' is empty, so 'exclusive' would lock the user out.");
        }
        Account account = Account.find(node, arguments.get(USER))
                .orElseThrow(() -> failed("Failed to lookup user " + arguments.get(USER) + ": there is no such user."));
        String path = arguments.findFilled(PATH).map(node::expand).orElse(account.home() + "/.ssh/authorized_keys");
        if (!arguments.get(FOLLOW) && node.inspect(Inspection.of(path)).isLink()) {
            return ModuleResult.failed(
                    "authorized_key: " + path + " is a link. Set 'follow' to edit what it leads to.");
        }
        Attributes owner = Attributes.ownedBy(account);
        ModuleResult folder = ModuleResult.ok();
        if (present && arguments.get(MANAGE_DIR)) {
            folder = Folders.ensure(node, PosixPaths.dirname(path), owner.withMode(0700));
        }
        return folder.and(TextEditor.of(
                                node, WriteOptions.of(owner.withMode(0600)).creatingFolders())
                        .editLines(path, lines -> edit(lines, keys, present, arguments.get(EXCLUSIVE))))
                .withoutValues()
                .with("keyfile", path)
                .with("user", account.name())
                .with("state", arguments.get(STATE));
    }

    private static List<KeyLine> keys(TaskHost node, ModuleArguments arguments) {
        String text = arguments.get(KEY);
        if (text.matches("(https?|file)://\\S+\\s*")) {
            text = new HttpRequest(node, text.strip())
                    .flagIf(!arguments.get(HttpRequest.VALIDATE_CERTS), "insecure")
                    .patience(PATIENCE_SECONDS)
                    .text();
        }
        return KeyLine.parseAll(text).stream()
                .map(key -> key.withPrefix(arguments.find(KEY_OPTIONS).orElse(key.prefix()))
                        .withComment(arguments.find(COMMENT).orElse(key.comment())))
                .toList();
    }

    private static List<String> edit(List<String> lines, List<KeyLine> keys, boolean present, boolean exclusive) {
        List<String> edited = lines;
        for (KeyLine key : keys) {
            if (!present
                    || edited.stream().noneMatch(line -> KeyLine.parse(line).equals(Optional.of(key)))) {
                edited = Lines.replacing(
                        edited,
                        line -> holdsAny(line, List.of(key)),
                        Optional.of(key.text()).filter(unused -> present));
            }
        }
        return present && exclusive
                ? edited.stream().filter(line -> holdsAny(line, keys)).toList()
                : edited;
    }

    private static boolean holdsAny(String line, List<KeyLine> keys) {
        return KeyLine.parse(line)
                .filter(found -> keys.stream().anyMatch(key -> key.key().equals(found.key())))
                .isPresent();
    }
}
