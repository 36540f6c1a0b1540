package dev.fabricbench.remote.connection;

class LocalConnectionTest extends ConnectionContract {
    @Override
    protected Endpoint endpoint() {
        return new LocalEndpoint("localhost", directory);
    }
}
