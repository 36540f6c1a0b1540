package dev.fabricbench.infra.aws;

import dev.fabricbench.infra.preflight.Messages;
import dev.fabricbench.infra.preflight.Preflight;
import dev.fabricbench.infra.preflight.Price;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;

/** The checks of the account, which follow the {@link Survey} of the region. */
record AwsChecks(AwsConfig config, Survey survey, Scope scope, Duration patience, Messages messages) {
    /** Throws if AWS is sure to refuse the stack. Returns the price of one node, if there is one to be had. */
    Optional<BigDecimal> run() {
        Preflight preflight = new Preflight(config.cluster().preflight(), messages);
        Account account = new Account(scope.lookupOptions(), patience);
        ServiceQuotaCheck quota = new ServiceQuotaCheck(config, survey, account, preflight);
        preflight.passed(survey.type().name() + " is offered in " + String.join(", ", survey.zones()) + ".");
        // Nothing may keep a user from moving the deadline of nodes that are running.
        if (preflight
                .lookUp("whether the stack has nodes already", quota::needsNoNewNode)
                .orElse(false)) {
            preflight.passed("the stack has its nodes already, and needs no more quota.");
        } else {
            // Reserved machines were held against the quota when they were reserved.
            if (config.capacity().reservationId().isEmpty()) {
                quota.vcpus();
            }
            quota.network();
            if (config.cluster().ttl().isPresent()) {
                IamCheck.run(scope.nameFor("deadline"), account, preflight);
            }
        }
        Ec2Prices prices = new Ec2Prices(config, survey, scope, account);
        Optional<BigDecimal> price =
                Price.announce(config.cluster(), () -> preflight.lookUp("the price", prices::find), messages);
        preflight.finish();
        return price;
    }
}
