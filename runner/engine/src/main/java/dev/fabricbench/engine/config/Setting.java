package dev.fabricbench.engine.config;

/**
 * The settings of ansible-core 2.20 that are honoured. Each has keys in the file and variables of the environment,
 * without their prefix ANSIBLE_; the last that is set counts. {@link UnsupportedSetting} has those that are refused. Every other setting tunes Ansible's own speed or looks,
 * or says where to find Python plug-ins, which are refused where a playbook uses one.
 */
enum Setting {
    INVENTORY(Kind.TEXT, "defaults.inventory INVENTORY"),
    ROLES_PATH(Kind.TEXT, "defaults.roles_path ROLES_PATH"),
    FORKS(Kind.POSITIVE, "defaults.forks FORKS"),
    VERBOSITY(Kind.NUMBER, "defaults.verbosity VERBOSITY"),
    DIFF(Kind.FLAG, "diff.always DIFF_ALWAYS"),
    RUN_TAGS(Kind.TEXT, "tags.run RUN_TAGS"),
    SKIP_TAGS(Kind.TEXT, "tags.skip SKIP_TAGS"),

    REMOTE_USER(Kind.TEXT, "defaults.remote_user REMOTE_USER"),
    REMOTE_PORT(Kind.POSITIVE, "defaults.remote_port REMOTE_PORT"),
    PRIVATE_KEY_FILE(Kind.TEXT, "defaults.private_key_file PRIVATE_KEY_FILE"),
    CONNECTION_PASSWORD_FILE(Kind.TEXT, "defaults.connection_password_file CONNECTION_PASSWORD_FILE"),
    TIMEOUT(Kind.POSITIVE, "defaults.timeout ssh_connection.timeout TIMEOUT SSH_TIMEOUT"),
    SSH_ARGS(Kind.TEXT, "ssh_connection.ssh_args SSH_ARGS"),
    SSH_COMMON_ARGS(Kind.TEXT, "ssh_connection.ssh_common_args SSH_COMMON_ARGS"),
    SSH_EXTRA_ARGS(Kind.TEXT, "ssh_connection.ssh_extra_args SSH_EXTRA_ARGS"),
    SSH_EXECUTABLE(Kind.TEXT, "ssh_connection.ssh_executable SSH_EXECUTABLE"),
    HOST_KEY_CHECKING(Kind.FLAG, "defaults.host_key_checking ssh_connection.host_key_checking SSH_HOST_KEY_CHECKING"),

    BECOME(Kind.FLAG, "privilege_escalation.become BECOME"),
    BECOME_USER(Kind.TEXT, "privilege_escalation.become_user sudo_become_plugin.user BECOME_USER SUDO_USER"),
    BECOME_ASK_PASS(Kind.FLAG, "privilege_escalation.become_ask_pass BECOME_ASK_PASS"),
    BECOME_PASSWORD(Kind.TEXT, "sudo_become_plugin.password BECOME_PASS SUDO_PASS"),
    BECOME_PASSWORD_FILE(Kind.TEXT, "defaults.become_password_file BECOME_PASSWORD_FILE"),

    TRANSPORT(Kind.TEXT, "defaults.transport TRANSPORT"),
    STRATEGY(Kind.TEXT, "defaults.strategy STRATEGY"),
    GATHERING(Kind.TEXT, "defaults.gathering GATHERING"),
    NO_LOG(Kind.FLAG, "defaults.no_log NO_LOG"),
    FORCE_HANDLERS(Kind.FLAG, "defaults.force_handlers FORCE_HANDLERS"),
    ANY_ERRORS_FATAL(Kind.FLAG, "defaults.any_errors_fatal ANY_ERRORS_FATAL"),
    TASK_TIMEOUT(Kind.NUMBER, "defaults.task_timeout TASK_TIMEOUT"),
    POLL_INTERVAL(Kind.NUMBER, "defaults.poll_interval POLL_INTERVAL"),
    ANSIBLE_MANAGED(Kind.TEXT, "defaults.ansible_managed");

    enum Kind {
        TEXT,
        FLAG,
        NUMBER,
        POSITIVE
    }

    private final Kind kind;
    private final String names;

    Setting(Kind kind, String names) {
        this.kind = kind;
        this.names = names;
    }

    Kind kind() {
        return kind;
    }

    String names() {
        return names;
    }
}
