// A gateway in a process of its own, which prints its address and a run's token.
import { parsePool } from "@nightloom/pool-core";
import { openStore } from "@nightloom/store";
import { createGateway, resolveProviders } from "../src/index.ts";

const [baseUrl, stateDir = ""] = process.argv.slice(2);
const { slots } = parsePool("a/one 9");
const { health, spend } = await openStore({ stateDir });
const providers = resolveProviders({ a: { baseUrl } }, {});
const gateway = createGateway({ providers, pool: () => slots, health, spend });
const { token } = gateway.grant({ selector: "pool", offline: true });
console.log(JSON.stringify({ ...(await gateway.listen()), token }));
