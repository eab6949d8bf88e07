remark-flow-end = The followed value has no later step.
remark-flow-start = The followed value has no earlier step.
remark-no-stop-ahead = That does not happen again after this step.
remark-no-stop-behind = That does not happen before this step.
link-misplaced = The link points at a step or a selection that this run does not have.
course-unknown = There is no lesson named { $name }.
