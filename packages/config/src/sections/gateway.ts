import { z } from "zod";

const seconds = z.number().nonnegative().max(86_400);

export const gateway = z
  .strictObject({
    queueSeconds: seconds
      .default(30)
      .describe("How long a request waits for a busy or cooling slot before it gets 429."),
    turnSeconds: seconds
      .default(600)
      .describe("How long a run's or a council's request waits behind other calls."),
    firstByteSeconds: seconds
      .positive()
      .default(300)
      .describe("How long a provider may take to begin a streamed reply; twice this for a whole one."),
    silenceSeconds: seconds
      .positive()
      .default(120)
      .describe("How long a provider may pause in the middle of a reply."),
    requestsPerMinute: z
      .int()
      .min(1)
      .default(300)
      .describe("The cap for each run, which stops a looping agent."),
  })
  .prefault({})
  .describe("How long the gateway waits, and how fast a run may ask.");
