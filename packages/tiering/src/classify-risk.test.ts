import { expect, it } from "vitest";
import { classifyRisk } from "./classify-risk.ts";

const words = (count: number) => "word ".repeat(count);
const byLength = (chain: string) =>
  [0, 60, 61, 399, 400].map((n) => classifyRisk({ chain, prompt: words(n) }).risk);

it.each(["scout", "prompt", "document", "quality"])(
  "takes %s for light work, unless the prompt is long",
  (chain) => {
    expect(byLength(chain)).toEqual(["low", "low", "standard", "standard", "high"]);
  },
);

it.each(["simple-sdlc", "plan-build-test-quality", "refine"])(
  "takes %s for heavy work, unless the prompt is short",
  (chain) => {
    expect(byLength(chain)).toEqual(["standard", "standard", "high", "high", "high"]);
  },
);

it.each(["build", "build-test-review", "my-own", "", "constructor", "__proto__"])(
  "gives %j no weight",
  (chain) => {
    expect(byLength(chain)).toEqual(["standard", "standard", "standard", "standard", "high"]);
  },
);

it("takes a user's own weight", () => {
  expect(classifyRisk({ chain: "mine", chainWeight: 1, prompt: words(100) }).risk).toBe("high");
  expect(classifyRisk({ chain: "mine", chainWeight: -2, prompt: words(10) }).risk).toBe("low");
});

it("is high with the label or a sensitive lane, and says why", () => {
  const task = { chain: "scout", prompt: "Look" };
  expect(classifyRisk({ ...task, labels: ["bug", "Risk:High"] }).risk).toBe("high");
  expect(classifyRisk({ ...task, sensitive: "src/auth/**" })).toEqual({
    risk: "high",
    signals: {
      chainWeight: -1,
      words: 1,
      promptWeight: -1,
      sum: -2,
      reasons: ["chain scout (-1)", "1 word (-1)", "lane touches sensitive src/auth/**"],
    },
  });
});

it("counts what any white space separates, and a path as one word", () => {
  expect(classifyRisk({ chain: "", prompt: " fix\tsrc/a-b.ts\r\n\r\nright\u00a0now " }).signals.words).toBe(
    4,
  );
});

it.each([
  "请修复购物车的总价计算错误。",
  "カートの合計金額の計算を直してください。",
  "กรุณาแก้ไขราคารวมของตะกร้าสินค้า",
])("counts the words of %s", (sentence) => {
  const risks = [1, 20, 100].map(
    (times) => classifyRisk({ chain: "scout", prompt: sentence.repeat(times) }).risk,
  );
  expect(risks).toEqual(["low", "standard", "high"]);
});
