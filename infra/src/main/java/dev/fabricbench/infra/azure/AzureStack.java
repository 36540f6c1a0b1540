package dev.fabricbench.infra.azure;

import com.pulumi.Context;
import com.pulumi.resources.ComponentResourceOptions;
import dev.fabricbench.infra.config.Settings;
import dev.fabricbench.infra.outputs.StackOutputs;
import dev.fabricbench.infra.preflight.Messages;

/** The stack for {@code target: azure}. */
public final class AzureStack {
    private AzureStack() {}

    public static void declare(Context context, Settings settings) {
        AzureConfig config = AzureConfig.read(settings);
        AzureCluster azure =
                new AzureCluster("fabricbench", config, Messages.of(context), ComponentResourceOptions.Empty);
        StackOutputs.export(context, azure.cluster());
        azure.imageId().ifPresent(id -> context.export("imageId", id));
    }
}
