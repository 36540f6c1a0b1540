package dev.fabricbench.engine.module.account;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.Account;
import dev.fabricbench.engine.module.node.Attributes;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Folders;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The password and the SSH key of a user who exists. */
record UserCredentials(TaskHost node, Account account, ModuleArguments arguments) {
    private static final Option<String> PASSWORD = Option.text("password", "The hash of its password.");
    private static final Option<String> UPDATE_PASSWORD = Option.text("update_password", "When to set it.")
            .oneOf("always", "on_create")
            .orElse("always");
    private static final Option<Boolean> PASSWORD_LOCK =
            Option.bool("password_lock", "Whether the password is disabled.");
    private static final Option<Boolean> GENERATE_KEY =
            Option.flag("generate_ssh_key", "Make an SSH key if there is none.");
    private static final Option<String> KEY_TYPE =
            Option.text("ssh_key_type", "Its type.").orElse("rsa");
    private static final Option<Long> KEY_BITS = Option.integer("ssh_key_bits", "Its length.");
    private static final Option<String> KEY_FILE = Option.text("ssh_key_file", "Its file, from the home.");
    private static final Option<String> KEY_COMMENT = Option.text("ssh_key_comment", "Its comment.");

    static void declare(ModuleSpecBuilder spec) {
        spec.options(PASSWORD, UPDATE_PASSWORD, PASSWORD_LOCK, GENERATE_KEY, KEY_TYPE, KEY_BITS, KEY_FILE, KEY_COMMENT);
    }

    ModuleResult ensure(boolean isNew) {
        ModuleResult result = ModuleResult.changedIf(setPassword(isNew));
        return arguments.get(GENERATE_KEY) ? result.and(generateKey()) : result;
    }

    private boolean setPassword(boolean isNew) {
        Optional<String> password = arguments
                .find(PASSWORD)
                .filter(unused -> isNew || arguments.get(UPDATE_PASSWORD).equals("always"));
        if (password.isEmpty() && !arguments.has(PASSWORD_LOCK)) {
            return false;
        }
        String current = Account.entry(node, "shadow", account.name())
                .orElseThrow(() -> failed("cannot read the password of " + account.name() + ". Use 'become'."))
                .get(1);
        String hash = password.orElse(current);
        String unlocked = StringUtils.stripStart(hash, "!");
        // Unlocking an account that has no password would let anyone in.
        String wanted = arguments
                .find(PASSWORD_LOCK)
                .map(lock -> lock ? "!" + unlocked : unlocked.isEmpty() ? hash : unlocked)
                .orElse(hash);
        if (StringUtils.containsAny(wanted, ':', '\n')) {
            throw failed("user: 'password' must be a hash, as the filter password_hash makes.");
        }
        boolean same = wanted.equals(current) || (!arguments.has(PASSWORD_LOCK) && current.equals("!" + wanted));
        if (!same) {
            node.change(
                    TaskHost.tool("chpasswd", "-e").withInput(account.name() + ":" + wanted + "\n"),
                    "set the password of " + account.name());
        }
        return !same;
    }

    private ModuleResult generateKey() {
        String path =
                PosixPaths.join(account.home(), arguments.find(KEY_FILE).orElse(".ssh/id_" + arguments.get(KEY_TYPE)));
        RemoteFile key = node.inspect(Inspection.of(path));
        if (!key.exists()) {
            Folders.createAbove(node, key, Attributes.ownedBy(account).withMode(0700));
            CommandWords keygen = CommandWords.of(
                            "ssh-keygen", "-q", "-N", "", "-t", arguments.get(KEY_TYPE), "-f", path)
                    .option("-b", arguments.find(KEY_BITS).filter(bits -> bits > 0))
                    .option("-C", arguments.find(KEY_COMMENT));
            node.change(keygen.tool(), "make the key " + path);
            node.change(
                    TaskHost.tool("chown", "-h", "--", account.uid() + ":" + account.gid(), path, path + ".pub"),
                    "hand over the key " + path);
        }
        ModuleResult result = ModuleResult.changedIf(!key.exists()).with("ssh_key_file", path);
        return node.text(path + ".pub")
                .map(text -> result.with("ssh_public_key", text.strip()))
                .orElse(result);
    }
}
