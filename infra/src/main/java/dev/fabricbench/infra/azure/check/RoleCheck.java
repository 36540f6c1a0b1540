package dev.fabricbench.infra.azure.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.preflight.Preflight;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether the deployer may give the deadline its role. The group is new, so it inherits the subscription's rights. */
final class RoleCheck {
    private static final String WHAT = "the right to assign the deadline's role";
    private static final String ACTION = "Microsoft.Authorization/roleAssignments/write";

    private RoleCheck() {}

    static void run(Subscription subscription, Preflight preflight) {
        String path = subscription.path("Microsoft.Authorization/permissions?api-version=2022-04-01");
        preflight
                .lookUp(WHAT, () -> subscription.list("your permissions", path))
                .ifPresent(roles -> {
                    if (roles.isEmpty()) {
                        preflight.unchecked(WHAT, "Azure lists no permissions.");
                    } else if (roles.stream().anyMatch(RoleCheck::grants)) {
                        preflight.passed("you may assign the deadline's role.");
                    } else {
                        preflight.refuse(
                                ("You lack %s, which the deadline needs. Ask an owner of the subscription for: az role"
                                                + " assignment create --assignee YOU --role 'Role Based Access Control Administrator'"
                                                + " --scope /subscriptions/%s")
                                        .formatted(ACTION, subscription.id()));
                    }
                });
    }

    /** A role's exceptions take nothing from what another role grants. */
    private static boolean grants(JsonNode role) {
        return covers(role.path("actions")) && !covers(role.path("notActions"));
    }

    private static boolean covers(JsonNode patterns) {
        return patterns.valueStream()
                .map(pattern -> Stream.of(pattern.asText().split("\\*", -1))
                        .map(Pattern::quote)
                        .collect(joining(".*", "(?i)", "")))
                .anyMatch(ACTION::matches);
    }
}
