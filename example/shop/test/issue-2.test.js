import assert from "node:assert/strict";
import { test } from "node:test";
import { discounted } from "../src/cart.js";

test("rounds a discount to whole cents", () => assert.equal(discounted(999, 15), 849));
