import assert from "node:assert/strict";
import { test } from "node:test";
import { discounted, subtotal } from "../src/cart.js";
import { slug } from "../src/slug.js";

test("an empty cart costs nothing", () => assert.equal(subtotal([]), 0));
test("takes a round discount off", () => assert.equal(discounted(1000, 10), 900));
test("joins two words", () => assert.equal(slug("Green Tea"), "green-tea"));
