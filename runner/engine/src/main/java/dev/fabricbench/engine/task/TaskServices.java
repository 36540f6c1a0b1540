package dev.fabricbench.engine.task;

import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.output.Heartbeat;
import dev.fabricbench.engine.output.Narration;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.Hosts;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.terminal.Terminal;

/** What every task of a run works with. */
public record TaskServices(
        ModuleCatalog modules,
        Templates templates,
        Hosts hosts,
        Connections connections,
        TaskOptions options,
        Terminal screen,
        Narration narration,
        Heartbeat heartbeat,
        Cancellation cancellation) {}
