package dev.fabricbench.engine.module.account;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Account;
import dev.fabricbench.engine.module.node.CommandWords;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

final class UserModule implements HostModule {
    private static final Option<String> NAME =
            Option.text("name", "The user.").alias("user").required();
    private static final Option<String> STATE = Option.text("state", "Whether it is to exist.")
            .oneOf("present", "absent")
            .orElse("present");
    private static final Option<Long> UID = Option.integer("uid", "Its number.");
    private static final Option<Boolean> NON_UNIQUE = Option.flag("non_unique", "Allow a number that is in use.");
    private static final Option<String> GROUP = Option.text("group", "Its main group.");
    private static final Option<List<String>> GROUPS = Option.of("groups", OptionType.TEXTS, "Its other groups.");
    private static final Option<Boolean> APPEND = Option.flag("append", "Leave it in groups that are not listed.");
    private static final Option<String> COMMENT = Option.text("comment", "Its full name.");
    private static final Option<String> HOME = Option.text("home", "Its home.");
    private static final Option<Boolean> CREATE_HOME =
            Option.bool("create_home", "Make the home.").alias("createhome").orElse(true);
    private static final Option<Boolean> MOVE_HOME = Option.flag("move_home", "Move the old home to the new.");
    private static final Option<String> SHELL = Option.text("shell", "Its login shell.");
    private static final Option<Boolean> SYSTEM = Option.flag("system", "Make it a system account.");
    private static final Option<Boolean> REMOVE = Option.flag("remove", "Remove its home with it.");
    private static final Option<Boolean> FORCE = Option.flag("force", "Remove it even if it is logged in.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("user", "Adds, changes or removes a user.")
            .options(
                    NAME,
                    STATE,
                    UID,
                    NON_UNIQUE,
                    GROUP,
                    GROUPS,
                    APPEND,
                    COMMENT,
                    HOME,
                    CREATE_HOME,
                    MOVE_HOME,
                    SHELL,
                    SYSTEM,
                    REMOVE,
                    FORCE)
            .and(UserCredentials::declare)
            .unsupported(
                    "authorization",
                    "expires",
                    "hidden",
                    "local",
                    "login_class",
                    "password_expire_account_disable",
                    "password_expire_max",
                    "password_expire_min",
                    "password_expire_warn",
                    "profile",
                    "role",
                    "seuser",
                    "skeleton",
                    "ssh_key_passphrase",
                    "uid_max",
                    "uid_min",
                    "umask")
            .returns("name", "state", "uid", "group", "comment", "home", "shell", "ssh_public_key", "ssh_key_file")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        TaskHost node = TaskHost.of(context);
        String name = arguments.get(NAME);
        Optional<Account> before = Account.find(node, name);
        ModuleResult result = ModuleResult.ok().with("name", name).with("state", arguments.get(STATE));
        if (arguments.get(STATE).equals("absent")) {
            CommandWords userdel =
                    CommandWords.of("userdel").addIf(arguments.get(FORCE), "-f").addIf(arguments.get(REMOVE), "-r");
            before.ifPresent(unused -> node.change(userdel.add("--", name).tool(), "remove the user " + name));
            return result.alsoChangedIf(before.isPresent());
        }
        if (before.isEmpty() && context.checkMode()) {
            return result.alsoChangedIf(true);
        }
        List<String> options = before.isEmpty() ? creation(node, arguments) : changes(node, before.get(), arguments);
        if (!options.isEmpty()) {
            node.change(
                    CommandWords.of(before.isEmpty() ? "useradd" : "usermod")
                            .add(options)
                            .add("--", name)
                            .tool(),
                    "set up the user " + name);
        }
        Account account = Account.find(node, name)
                .orElseThrow(() -> failed("the user " + name + " was added but cannot be looked up."));
        return result.alsoChangedIf(!options.isEmpty() || (arguments.get(CREATE_HOME) && makeHome(node, account)))
                .and(new UserCredentials(node, account, arguments).ensure(before.isEmpty()))
                .with("uid", account.uid())
                .with("group", account.gid())
                .with("comment", account.comment())
                .with("home", account.home())
                .with("shell", account.shell());
    }

    private static List<String> creation(TaskHost node, ModuleArguments arguments) {
        boolean nameIsTaken = !arguments.has(GROUP)
                && GroupModule.gid(node, arguments.get(NAME)).isPresent();
        return CommandWords.of(arguments.get(CREATE_HOME) ? "-m" : "-M")
                .option("-u", arguments.find(UID))
                .addIf(arguments.has(UID) && arguments.get(NON_UNIQUE), "-o")
                .option("-g", arguments.findFilled(GROUP))
                .addIf(nameIsTaken, "-N")
                .option("-G", Optional.of(String.join(",", groups(arguments))).filter(list -> !list.isEmpty()))
                .option("-c", arguments.find(COMMENT))
                .option("-d", arguments.findFilled(HOME))
                .option("-s", arguments.find(SHELL))
                .addIf(arguments.get(SYSTEM), "-r")
                .list();
    }

    private static List<String> changes(TaskHost node, Account account, ModuleArguments arguments) {
        Optional<Long> uid = arguments.find(UID).filter(wanted -> wanted != account.uid());
        Optional<String> home = arguments.findFilled(HOME).filter(wanted -> !wanted.equals(account.home()));
        return CommandWords.of()
                .option("-u", uid)
                .addIf(uid.isPresent() && arguments.get(NON_UNIQUE), "-o")
                .option("-g", arguments.findFilled(GROUP).filter(group -> gid(node, group) != account.gid()))
                .add(arguments.has(GROUPS) ? membership(node, account, arguments) : List.of())
                .option("-c", arguments.find(COMMENT).filter(wanted -> !wanted.equals(account.comment())))
                .option("-d", home)
                .addIf(home.isPresent() && arguments.get(MOVE_HOME), "-m")
                .option("-s", arguments.find(SHELL).filter(wanted -> !wanted.equals(account.shell())))
                .list();
    }

    private static List<String> membership(TaskHost node, Account account, ModuleArguments arguments) {
        Set<Long> current =
                Lines.words(node.output(TaskHost.tool("id", "-G", "--", account.name()), "list the user's groups"))
                        .stream()
                        .map(Long::valueOf)
                        .collect(Collectors.toSet());
        Set<Long> wanted = new HashSet<>(Set.of(account.gid()));
        groups(arguments).forEach(group -> wanted.add(gid(node, group)));
        boolean append = arguments.get(APPEND);
        return (append ? current.containsAll(wanted) : current.equals(wanted))
                ? List.of()
                : CommandWords.of()
                        .addIf(append, "-a")
                        .add("-G", String.join(",", groups(arguments)))
                        .list();
    }

    private static boolean makeHome(TaskHost node, Account account) {
        if (account.home().isEmpty()
                || node.inspect(Inspection.of(account.home())).exists()) {
            return false;
        }
        if (!node.checkMode()) {
            node.steps(
                    List.of(
                            List.of("mkdir", "-p", "-m", "700", "--", account.home()),
                            List.of("cp", "-R", "--", "/etc/skel/.", account.home()),
                            List.of("chown", "-hR", "--", account.uid() + ":" + account.gid(), account.home())),
                    "make the home " + account.home());
        }
        return true;
    }

    private static List<String> groups(ModuleArguments arguments) {
        return arguments.find(GROUPS).orElse(List.of()).stream()
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .toList();
    }

    private static long gid(TaskHost node, String group) {
        return GroupModule.gid(node, group).orElseThrow(() -> failed("Group " + group + " does not exist"));
    }
}
