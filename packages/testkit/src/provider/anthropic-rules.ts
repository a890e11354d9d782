import { anthropic, blocksOf, type ContentBlock, type MessagesBody } from "./anthropic.ts";
import { checkMarkerCount, firstFault, type Judge, only, type Rule, unknownField } from "./rule.ts";

const FIELDS =
  "model messages max_tokens system stream tools tool_choice temperature top_p top_k stop_sequences metadata thinking output_config context_management cache_control service_tier";

const ofType = (message: MessagesBody["messages"][number] | undefined, type: string): ContentBlock[] =>
  blocksOf(message?.content).filter((block) => block.type === type);
const onBudget = ({ thinking }: MessagesBody): boolean => thinking?.type === "enabled";
const thinks = (body: MessagesBody): boolean => onBudget(body) || body.thinking?.type === "adaptive";
/** Models up to 4.5 think only on a budget; from 4.7 on, only adaptively. */
const isOld = ({ model }: MessagesBody): boolean => /claude-[a-z]+-4-[0-5]/.test(model);
const isNew = ({ model }: MessagesBody): boolean => /claude-[a-z]+-(4-[7-9]|[5-9])/.test(model);

function checkBlock(block: ContentBlock, { sign }: Judge): string | false {
  switch (block.type) {
    case "text":
      return !block.text?.trim() && "text content blocks must contain non-whitespace text";
    case "thinking":
      if (block.cache_control) return "thinking.cache_control: Extra inputs are not permitted";
      return block.signature !== sign(block.thinking ?? "") && "Invalid `signature` in `thinking` block";
    case "redacted_thinking":
      return block.data !== sign("") && "Invalid `data` in `redacted_thinking` block";
    case "tool_use":
      if (!/^[\w-]+$/.test(block.id ?? ""))
        return "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'";
      return block.input?.constructor !== Object && "tool_use.input: Input should be a valid dictionary";
    default:
      return (
        !["image", "document", "tool_result"].includes(block.type) &&
        `Input tag '${block.type}' does not match any of the expected tags`
      );
  }
}

function checkMessages({ messages }: MessagesBody, judge: Judge): string | undefined {
  return firstFault(messages, ({ role, content }, index) => {
    if (!["user", "assistant", "system"].includes(role)) return `messages: Unexpected role "${role}"`;
    if (content.length === 0) return `messages.${index}: all messages must have non-empty content`;
    return firstFault(blocksOf(content), (block, place) => {
      const fault = checkBlock(block, judge);
      return fault && `messages.${index}.content.${place}: ${fault}`;
    });
  });
}

function checkResults({ messages }: MessagesBody): string | undefined {
  const all = messages.flatMap((message) => ofType(message, "tool_use").map(({ id }) => id));
  if (new Set(all).size < all.length) return "`tool_use` ids must be unique";
  return firstFault([...messages, undefined], (message, index) => {
    const calls = ofType(messages[index - 1], "tool_use").map(({ id }) => id);
    const opening = blocksOf(message?.content).slice(0, calls.length);
    const missing = calls.filter((id) => !opening.some((block) => block.tool_use_id === id));
    if (missing.length > 0)
      return `messages.${index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${missing.join(", ")}`;
    return (
      ofType(message, "tool_result").length > calls.length &&
      `messages.${index}: unexpected \`tool_use_id\` found in \`tool_result\` blocks`
    );
  });
}

function checkBudget(body: MessagesBody): string | false {
  const { messages, thinking, max_tokens: limit = 0, tool_choice: choice } = body;
  const budget = thinking?.budget_tokens ?? 0;
  if (budget < 1024) return "thinking.enabled.budget_tokens: Input should be greater than or equal to 1024";
  if (budget >= limit) return "`max_tokens` must be greater than `thinking.budget_tokens`.";
  if (choice?.type === "any" || choice?.type === "tool")
    return "Thinking may not be enabled when tool_choice forces tool use.";
  const start = messages.findLastIndex(
    (message) => message.role === "user" && ofType(message, "tool_result").length === 0,
  );
  const [first] = blocksOf(messages.slice(start).find(({ role }) => role === "assistant")?.content);
  return (
    first !== undefined &&
    !first.type.endsWith("thinking") &&
    `Expected \`thinking\` or \`redacted_thinking\`, but found \`${first.type}\`. When \`thinking\` is enabled, a final \`assistant\` message must start with a thinking block.`
  );
}

/** What providers of Anthropic's messages refuse. */
export const ANTHROPIC_RULES: Rule<MessagesBody>[] = [
  (body) => firstFault(["max_tokens", "messages"], (field) => !body[field] && `${field}: Field required`),
  checkMessages,
  checkResults,
  (body) => onBudget(body) && checkBudget(body),
  (body) =>
    thinks(body) &&
    (body.temperature ?? 1) !== 1 &&
    "`temperature` may only be set to 1 when thinking is enabled.",
  (body) => (body.temperature ?? 0) > 1 && "temperature: range: 0..1",
  (body) =>
    firstFault(
      body.tools ?? [],
      (tool, index) =>
        !tool.type &&
        tool.input_schema?.type !== "object" &&
        `tools.${index}.custom.input_schema.type: Field required`,
    ),
  (body) => checkMarkerCount(anthropic.blocks(body)),
  (body) =>
    !thinks(body) &&
    /clear_thinking/.test(JSON.stringify(body.context_management)) &&
    "`clear_thinking_20251015` strategy requires `thinking` to be enabled or adaptive",

  only(["anthropic"], (body) => {
    const field = unknownField(body, FIELDS);
    return field && `${field}: Extra inputs are not permitted`;
  }),
  only(
    ["anthropic"],
    (body) =>
      "temperature" in body &&
      "top_p" in body &&
      "`temperature` and `top_p` cannot both be specified for this model. Please use only one.",
  ),
  only(
    ["anthropic"],
    (body) => isNew(body) && "temperature" in body && "`temperature` is deprecated for this model.",
  ),
  only(
    ["anthropic"],
    (body) =>
      isNew(body) &&
      onBudget(body) &&
      '"thinking.type.enabled" is not supported for this model. Use "thinking.type.adaptive" and "output_config.effort".',
  ),
  only(
    ["anthropic"],
    (body) =>
      isOld(body) && body.thinking?.type === "adaptive" && "adaptive thinking is not supported on this model",
  ),
  only(
    ["anthropic"],
    (body) =>
      isOld(body) &&
      /"effort"/.test(JSON.stringify(body.output_config)) &&
      "This model does not support the effort parameter.",
  ),
  only(
    ["anthropic"],
    (body) =>
      !isNew(body) &&
      body.messages.some(({ role }) => role === "system") &&
      'messages: Unexpected role "system". The Messages API accepts a top-level `system` parameter.',
  ),
];
