#!/bin/sh
# One issue with no conductor: a clone, the agent, a commit and a push. Arguments: Node, pi's entry, the issue.
# NODE_FLAGS may hold flags for Node.
set -e
git clone --quiet --shared shop "copy-$3"
cd "copy-$3"
echo "Task $3" | "$1" $NODE_FLAGS "$2" --print --mode json --no-approve --no-extensions --no-context-files \
  --provider acme --model alpha --session-dir "../sessions/$3" >"../agent-$3.log"
git add --all
git -c user.name=Bare -c user.email=bare@localhost commit --quiet --message "Task $3"
git push --quiet origin "HEAD:refs/heads/nightloom/$3"
cd ..
rm -rf "copy-$3"
