package dev.fabricbench.engine.config;

import dev.fabricbench.remote.problem.Problem;
import java.util.List;
import java.util.Optional;

/**
 * A setting that would change what a playbook does, and has no counterpart here.
 *
 * @param names as in {@link Setting}
 * @param harmless the values that ask for what happens anyway, as a regular expression for a list without spaces
 */
record UnsupportedSetting(String names, String harmless, String advice) {
    private static final String ON = "1|t|y|on|yes|true";
    private static final String OFF = "(?!(" + ON + ")$).*";
    private static final String UNSET = "";
    private static final String VAULT = "Vault is not supported: pass secrets with -e @FILE.";
    private static final String SUDO = "Only plain sudo is used.";

    private static final String STRICT = "Mend what it lets pass instead.";

    static final List<UnsupportedSetting> ALL = List.of(
            new UnsupportedSetting(
                    "defaults.hash_behaviour HASH_BEHAVIOUR", "replace", "Merge mappings with the filter 'combine'."),
            new UnsupportedSetting(
                    "defaults.precedence PRECEDENCE",
                    "all_inventory,groups_inventory,all_plugins_inventory,all_plugins_play,groups_plugins_inventory,groups_plugins_play",
                    "Variables have Ansible's standard order."),
            new UnsupportedSetting(
                    "defaults.private_role_vars PRIVATE_ROLE_VARS",
                    OFF,
                    "Use include_role, which keeps a role's variables private."),
            new UnsupportedSetting(
                    "defaults.playbook_vars_root PLAYBOOK_VARS_ROOT",
                    "top",
                    "Keep group_vars beside the playbook or the inventory."),
            new UnsupportedSetting(
                    "defaults.inject_facts_as_vars INJECT_FACT_VARS", ON, "Facts are always variables too."),
            new UnsupportedSetting(
                    "defaults.vars_plugins_enabled VARS_ENABLED",
                    "(ansible\\.builtin\\.)?host_group_vars",
                    "Only group_vars and host_vars are read."),
            new UnsupportedSetting(
                    "defaults.vars_plugins VARS_PLUGINS", UNSET, "Only group_vars and host_vars are read."),
            new UnsupportedSetting(
                    "defaults.yaml_valid_extensions YAML_FILENAME_EXT",
                    "\\.yml,\\.yaml,\\.json",
                    "Files of variables end in .yml, .yaml or .json."),
            new UnsupportedSetting(
                    "defaults.duplicate_dict_key DUPLICATE_YAML_DICT_KEY",
                    "warn|ignore",
                    "Of two equal keys the last counts."),
            new UnsupportedSetting(
                    "defaults.jinja2_extensions JINJA2_EXTENSIONS", UNSET, "Templates have no extensions."),
            new UnsupportedSetting("defaults.allow_broken_conditionals ALLOW_BROKEN_CONDITIONALS", OFF, STRICT),
            new UnsupportedSetting(
                    "defaults.allow_embedded_templates ALLOW_EMBEDDED_TEMPLATES", ON, "They are always allowed."),
            new UnsupportedSetting("defaults.error_on_missing_handler ERROR_ON_MISSING_HANDLER", ON, STRICT),
            new UnsupportedSetting("defaults.invalid_task_attribute_failed INVALID_TASK_ATTRIBUTE_FAILED", ON, STRICT),
            new UnsupportedSetting("defaults.enable_task_debugger ENABLE_TASK_DEBUGGER", OFF, "There is no debugger."),
            new UnsupportedSetting(
                    "defaults.facts_modules FACTS_MODULES",
                    "smart|(ansible\\.(builtin|legacy)\\.)?setup",
                    "Only setup gathers facts."),
            new UnsupportedSetting(
                    "defaults.executable EXECUTABLE", "/bin/sh", "Give the shell module its option 'executable'."),
            new UnsupportedSetting(
                    "defaults.async_dir ASYNC_DIR", "~/\\.ansible_async", "Jobs are kept in their standard place."),
            new UnsupportedSetting("defaults.plugin_filters_cfg", UNSET, "No module can be turned off."),
            new UnsupportedSetting(
                    "defaults.force_valid_group_names TRANSFORM_INVALID_GROUP_CHARS",
                    "never|ignore",
                    "Rename the groups in the inventory."),
            new UnsupportedSetting(
                    "defaults.inventory_ignore_extensions inventory.ignore_extensions INVENTORY_IGNORE",
                    UNSET,
                    "Name the inventory's files one by one."),
            new UnsupportedSetting(
                    "defaults.inventory_ignore_patterns inventory.ignore_patterns INVENTORY_IGNORE_REGEX",
                    UNSET,
                    "Name the inventory's files one by one."),
            new UnsupportedSetting(
                    "inventory.host_pattern_mismatch HOST_PATTERN_MISMATCH",
                    "warning|ignore",
                    "Check the patterns with --list-hosts instead."),
            new UnsupportedSetting("defaults.vault_password_file VAULT_PASSWORD_FILE", UNSET, VAULT),
            new UnsupportedSetting("defaults.vault_identity_list VAULT_IDENTITY_LIST", UNSET, VAULT),
            new UnsupportedSetting("defaults.ask_vault_pass ASK_VAULT_PASS", OFF, VAULT),
            new UnsupportedSetting("defaults.ask_pass ASK_PASS", OFF, "Set ansible_password with -e @FILE."),
            new UnsupportedSetting("PRIVATE_KEY", UNSET, "Log in with a key file, or load the key with ssh-add."),
            new UnsupportedSetting(
                    "ssh_connection.pkcs11_provider PKCS11_PROVIDER", UNSET, "Set PKCS11Provider in ~/.ssh/config."),
            new UnsupportedSetting(
                    "privilege_escalation.become_method BECOME_METHOD", "(ansible\\.builtin\\.)?sudo", SUDO),
            new UnsupportedSetting(
                    "privilege_escalation.become_exe sudo_become_plugin.executable BECOME_EXE SUDO_EXE",
                    "sudo|/usr/bin/sudo",
                    SUDO),
            new UnsupportedSetting(
                    "privilege_escalation.become_flags sudo_become_plugin.flags BECOME_FLAGS SUDO_FLAGS",
                    "(-(?-i:[HSn])++)*+",
                    SUDO),
            new UnsupportedSetting("sudo_become_plugin.chdir SUDO_CHDIR", UNSET, SUDO));

    Optional<Problem> objectionTo(ConfigValue value) {
        return value.text().replaceAll("\\s", "").matches("(?i)" + harmless)
                ? Optional.empty()
                : Optional.of(value.problem("would change what a playbook does, and is not supported. " + advice
                        + (value.location() == null
                                ? " Unset the variable."
                                : " Remove the line, or name another file in ANSIBLE_CONFIG.")));
    }
}
