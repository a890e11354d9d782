import assert from "node:assert/strict";
import { test } from "node:test";
import { subtotal } from "../src/cart.js";

test("counts each item of a line", () => assert.equal(subtotal([{ cents: 250, quantity: 3 }]), 750));
