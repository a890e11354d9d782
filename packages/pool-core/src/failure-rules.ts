import type { FailureKind } from "./failure.ts";

/** A reply is of `kind` if it holds one of the phrases and none of those under `unless`. */
export type FailureRule = {
  kind: FailureKind;
  phrases: RegExp;
  unless?: RegExp;
  /** The statuses that it applies to. Left out: all. */
  statuses?: RegExp;
  /** The words fit a short window too, so a stated wait of seconds makes it a rate limit. */
  vague?: true;
};

/** Phrases are regular expressions over lower-case words, in which `…` is a gap within one sentence. */
function anyOf(...phrases: string[]): RegExp {
  return new RegExp(phrases.join("|").replaceAll("…", String.raw`(?:(?!\. )[^\n]){0,100}?`));
}

const MONEY = "(credits?|balance|funds|budget|points|coins|wallet)";
const SPENT = "(exceed|exhaust|reach|deplet|used up|used all|hit\\b|run out|ran out|spent)";
const LIMIT = "(limit|quota|allowance|allocation|budget|cap\\b)";
const PROMPT = "(prompt|input|context|conversation|messages?|request|payload|body|entity|query|text)";
const MISSING = "(not (be )?found|not exists?|n't exist|unknown)";
const KEY =
  "(api ?key|access key|auth(orization)? (token|header)|(access|security|bearer|api|oauth|session|refresh) token|credentials?|jwt|subscription key)";
const FEATURE =
  "(tools?\\b|function|image|vision|audio|video|multimodal|stream|thinking|reasoning|temperature|top [pk]\\b|json|schema|response format|system (role|message|prompt|instruction)|prefill|param|argument|field|propert|logprobs|cach)";

/** In order: the first rule that fits decides. A cause that is named outranks a label that vendors reuse. */
export const FAILURE_RULES: readonly FailureRule[] = [
  {
    // These quote the request, in which a tool named "get_rate_limit" must not cool a slot.
    kind: "bad-request",
    phrases: anyOf(
      "invalid (json )?(schema|payload)|json (payload|body|schema)|deserializ|extra inputs|tool call validation|tool use failed",
      "roles must alternate|chat template|jinja|(item|file|response|container) with id…not found|previous response",
    ),
    unless: anyOf("context (length|window|size)|upstream response"),
    statuses: /200|400|404|422|500/,
  },
  {
    kind: "content-filter",
    phrases: anyOf(
      "content (management |safety |moderation |usage )?(filter|polic|moderation|violation|exists risk|blocked|security)",
      "(inappropriate|prohibited|sensitive|unsafe|harmful|disallowed|illegal|risky?) (content|information|words?|material|prompt)",
      "(flagged|blocked|rejected|refused|filtered)…(moderation|safety|guardrail|high risk|usage polic|cyber)",
      "violat…(usage|safety|acceptable use|content) (polic|guideline)",
      "(content|prompt|input|output)…(flagged|violates|new sensitive)",
      "(block|finish|stop) reason: (safety|prohibited|blocklist|spii|recitation|refusal|sensitive|other)",
      "data inspection|responsible ai|safety (system|filter|check|reasons)|guardrail interven|moderation blocked|sensitive content",
      "敏感|不安全|违规|内容审[核查]|不合规",
    ),
    unless: anyOf(
      "(account|organization|key|resource) (has been|is|was) (\\w+ )?(suspended|terminated|deactivated|banned|blocked)",
    ),
  },
  {
    kind: "quota",
    phrases: anyOf(
      `(insufficient|not enough|out of|no (more|remaining|available)|negative|zero|more) (\\w+ ){0,2}${MONEY}`,
      `${MONEY}…(too low|insufficient|not enough|exhausted|depleted|exceeded|used up|expired|empty|run out)`,
      `${SPENT}…\\b${MONEY}`,
      `(n't|not) have (any|enough|sufficient) ${MONEY}|\\bno credits|positive balance|credits? (limit|error)`,
      `(spend(ing)?|billing|cost|hard) (limit|cap)…${SPENT}|${SPENT}…(spend(ing)?|billing|cost) (limit|cap)`,
      "payment (is )?required|no payment method|arrear|overdue|past due|unpaid|good standing|recharge|billing (error|not active|issue)",
      "billing…(disabled|not (been )?(enabled|active)|to be enabled)|(trial|plan|package|subscription)…(expired|ended|lapsed)",
      "(add|requires?|valid|missing) (a )?(\\w+ )?credit card|(top ?up|purchase|buy)…(to continue|and (try|retry))|active subscription",
      "余额|欠费|充值|额度(不足|已?用[尽完]|已?耗尽)|套餐已到期",
    ),
    unless: anyOf(
      "\\b(rpm|tpm)\\b|(requests?|tokens?) per min|(thinking|reasoning|token) budget|budget tokens",
    ),
  },
  { kind: "context-overflow", phrases: anyOf("request too large for") },
  {
    kind: "quota",
    phrases: anyOf(
      "(\\bper|\\bby|/) ?(\\d+ )?(hour|day|week|month)|\\b(rpd|tpd|rph|tph)\\b|per 86400 ?s",
      "每[日天周月]|[今当本][日天周月]|小时.{0,8}上限",
    ),
    // An advert for a plan with "1000 requests per day" may follow a limit of the minute.
    unless: anyOf("(exceeded|reached)…per min[^\\n]*(upgrade|unlock|add \\d+)…per (day|month)"),
  },
  {
    kind: "rate-limit",
    phrases: anyOf(
      "(\\bper|\\bby|/) ?(\\d+ )?(min|sec)|\\b(rpm|tpm|rps|qps|qpm|tps|itpm|otpm)\\b|per \\d{1,3} ?s\\b|within \\d+ (min|sec)",
      "concurren|requests per base model|too many (\\w+ )?(parallel|simultaneous)|#token limit|throttling\\.",
      "并发|频率|频繁|每分钟",
    ),
  },
  {
    kind: "quota",
    phrases: anyOf(
      `(hourly|daily|weekly|monthly|today's|\\d+ ?h(ours?)?\\b|(five|seven) (hour|day)|session|lifetime|billing (cycle|period))…${LIMIT}`,
      `${LIMIT}…(today|tomorrow|this (week|month)|the (day|week|month)|(billing|this) (cycle|period))`,
      "free (tier|trial|quota|usage|allocat)…(exhausted|used up|exceeded)|\\blimit: 0\\b|key limit exceeded",
    ),
  },
  {
    kind: "bad-request",
    phrases: anyOf(
      "max(imum)? (completion |output |new )?tokens…(must be|should be|is too large|maximum allowed|above maximum|valid range|less than or equal)",
      "range of max tokens|maximum allowed number of output tokens|supports at most \\d+ (completion|output)",
      "(\\bid|name|description|tools)'?:? …too long|image…(exceeds?|too large)|too many (images|tools)",
    ),
    unless: anyOf("context (length|window|limit|size)…\\d|inputs?`? (tokens|length)|prompt tokens"),
  },
  {
    kind: "context-overflow",
    phrases: anyOf(
      `(exceed|over(flow)?\\b|(greater|longer|larger|more) than|beyond|too (long|large) for|fit)…(context|sequence length|model len|model's max)`,
      "context…(exceeded|exceeds|overflow|is full|too small)|max(imum)? (context|prompt|input|sequence) (length|size|window|tokens)",
      `${PROMPT}…too (long|large|big)|too many (input|prompt|total text) (tokens|bytes)`,
      "(prompt|input|message|total)s?`? ?(\\w+ )?(tokens?|length|size|characters)…(exceed|must be|should be|(greater|longer|more) than|over the)",
      "(prompt|input|messages?)…exceeds…(tokens?|length|limit)|exceeded model token limit|must have less than \\d+ tokens",
      "reduce the length|tokens limit reached|(tokens to keep|n ctx)|number of (input )?tokens…exceed",
      "超长|过长|上下文|长度.{0,10}超|超.{0,12}长度",
    ),
    unless: anyOf("rate limit|deadline|context cancel|took too long|taking too long|time(d )?out"),
  },
  {
    kind: "overloaded",
    phrases: anyOf(
      "overload|(high|heavy|peak|unusual|excessive) (\\w+ )?(demand|traffic|load|volume)|\\bbusy\\b|saturated",
      "(no|at|over|out of|insufficient|lacks?|enough|tier|max(imum)?|full) capacity|capacity (exceeded|exhausted|constraint|error|temporarily|limit)",
      "queue (is )?(full|exceeded)|no (\\w+ )?(slots?|workers?|instances?) (is |are )?available|maximum pending requests",
      "loading model|model…(loading|warming up|not ready)",
      "繁忙|负载|过载|拥挤|访问量过大|算力",
    ),
    unless: anyOf("your (capacity|system)|rate limited upstream|(your|you)…rate limit"),
  },
  {
    kind: "quota",
    phrases: anyOf(
      `(insufficient|out of|no|not enough) (\\w+ )?quota|${SPENT}…(quota|allowance|your capacity)|(quota|allowance)…(${SPENT}|not enough)`,
      `(usage|plan|subscription|free) (limits?|cap)|(your|account)…(reached|hit)( \\w+){0,3} limit|out of (extra )?usage|extra usage|premium requests`,
      "配额|额度|使用上限",
    ),
    unless: anyOf("check quota", "(reached|hit)( \\w+){0,3} (rate|request) limit"),
    vague: true,
  },
  {
    kind: "rate-limit",
    phrases: anyOf(
      "rate ?limit|too many requests|throttl|resource (has been )?exhausted|slow down|too (fast|quickly|frequent)|request limit",
      "限流|速率",
    ),
  },
  { kind: "context-overflow", phrases: anyOf("too many tokens|token limit"), statuses: /400|422/ },
  {
    kind: "bad-request",
    phrases: anyOf(
      `(not|n't) support(ed)?:? (\\w+ ){0,2}['"\`]?${FEATURE}|(unsupported|unknown|unrecognized|unexpected) (request )?(value|${FEATURE})`,
      `${FEATURE}\\w*['"\`]? (\\w+ ){0,3}(not (supported|enabled|allowed|permitted)|unsupported|deprecated)`,
      `(that|to) (supports?|can handle|stream) …(${FEATURE}|this model)|(thought|thinking) signature|signature…thinking`,
    ),
  },
  {
    kind: "auth",
    phrases: anyOf(
      `(invalid|incorrect|wrong|bad|missing|expired|revoked|no|valid|malformed) (\\w+ ){0,2}${KEY}`,
      `${KEY}…(invalid|not valid|incorrect|expired|revoked|missing|required|disabled|leaked|blocked|suspended|not found|only authorized)`,
      "(invalid|expired|revoked) (token|key|grant)\\b|token (has |is )?(expired|invalid)|n't provide an api key",
      "(account|organization|workspace|consumer|user|your resource)…(suspended|temporarily blocked|disabled|deactivated|banned|terminated|restricted)",
      "(location|country|territory)…not supported|user not found",
      "令牌|密钥|鉴权|认证失败|身份验证",
    ),
  },
  {
    kind: "model-gone",
    phrases: anyOf(
      `(model|deployment|engine|function)…(${MISSING}|decommission|deprecat|retired|discontinued|sunset|end of (its )?life|no longer|removed|shut down)`,
      "model…(not (currently )?(available|supported|enabled|allowed|accessible|activated|open)|n't (available|supported)|is (invalid|disabled))",
      `(unknown|invalid|unsupported|no such|not a valid|unrecognized|(not|n't) find( the)?|not found the) (\\w+ )?model`,
      "((no|not|n't|without) (\\w+ )?access|access denied|entitle|permi(ssion|tted)|verified|not allowed|not authorized)…\\bmodel|no (endpoints|allowed providers|models loaded)",
      "model…(only available|opt in|in your (region|country)|terms|requires? (a |an )?(\\w+ )?(subscription|plan|tier))",
      "(supported|available|valid) (api )?model( name)?s|plan…not (yet )?(include|support)|param: model",
      "not a chat model|only supported in v1/|on demand throughput|(alpha|preview|free) period has ended",
      "模型.{0,40}(不存在|下线|无权|未开通|开放)|无权.{0,10}模型|无可用渠道|暂未开放",
    ),
    unless: anyOf("temporar|try again later|function (call|response|name)|tool (call|use)"),
  },
  // A refusal that speaks of the model and not of the key closes only that model.
  {
    kind: "model-gone",
    phrases: anyOf("\\bmodels?\\b"),
    unless: anyOf("scope|authenticat"),
    statuses: /403/,
  },
  {
    kind: "auth",
    phrases: anyOf(
      "unauthori[sz]ed|unauthenticated|authenticat|authorization fail|permission (denied|error)|login fail|not logged in",
    ),
  },
  {
    kind: "server",
    phrases: anyOf("crashed|degraded|out of memory|system (memory|resources)|failed to load model"),
  },
  {
    kind: "server",
    phrases: anyOf(
      "internal (server )?error|server (had an )?error|bad gateway|time(d )?out|upstream connect|service unavailable",
    ),
    unless: anyOf("invalid|bad request"),
    statuses: /400|422/,
  },
];

/** Statuses that mean one thing whatever the words. */
export const CERTAIN_STATUSES: Readonly<Record<number, FailureKind>> = {
  402: "quota",
  520: "server",
  521: "server",
  522: "server",
  524: "server",
  529: "overloaded",
};

/** What a status means when the words say nothing. Any other 4xx is a bad request, the rest a server fault. */
export const LIKELY_STATUSES: Readonly<Record<number, FailureKind>> = {
  401: "auth",
  403: "auth",
  404: "model-gone",
  407: "auth",
  408: "server",
  410: "model-gone",
  413: "context-overflow",
  424: "server",
  429: "rate-limit",
  451: "content-filter",
  498: "overloaded",
  499: "server",
};

/** Words that mark a request as malformed in a reply whose status says nothing, such as a 200. */
export const MALFORMED = anyOf(
  "invalid (request|argument|param)|bad request|validation (error|exception)|参数",
);
