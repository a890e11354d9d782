// Test files share a worker, which saves a second each in loading node_modules. Our own modules are
// evaluated afresh for each file, so no state and no hook of a helper passes from one to the next.
import { vi } from "vitest";

vi.resetModules();
