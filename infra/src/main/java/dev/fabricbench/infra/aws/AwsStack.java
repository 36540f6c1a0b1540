package dev.fabricbench.infra.aws;

import com.pulumi.Context;
import com.pulumi.resources.ComponentResourceOptions;
import dev.fabricbench.infra.config.Settings;
import dev.fabricbench.infra.outputs.StackOutputs;
import dev.fabricbench.infra.preflight.Messages;

/** The stack for {@code target: aws}. */
public final class AwsStack {
    private AwsStack() {}

    public static void declare(Context context, Settings settings) {
        AwsConfig config = AwsConfig.read(settings);
        AwsCluster aws = new AwsCluster("fabricbench", config, Messages.of(context), ComponentResourceOptions.Empty);
        StackOutputs.export(context, aws.cluster());
    }
}
