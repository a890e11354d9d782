const COMMAND = /(["`])((?:conductor [a-z]|pool (?:refresh|status|serve))[^"`\n]{0,200})\1/g;

/** Adds flags, such as ` --config other.yaml`, to each of our commands that a message quotes. */
export function withFlags(message: string, flags: string): string {
  return message.replace(COMMAND, (quoted, mark: string, command: string) =>
    command.includes(" --config ") ? quoted : `${mark}${command}${flags}${mark}`,
  );
}
