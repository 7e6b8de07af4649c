"""Keeping an analysis up to date: placing and adding papers."""

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say, say_csv, warn
from pubthemes.errors import UsageError
from pubthemes.parallel import Workers


def assign(
    directory: options.Folder,
    files: options.Files,
    column: options.Columns = None,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """Place papers in the existing themes and print them as CSV. Changes nothing."""
    from pubthemes import sources
    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.export import tables
    from pubthemes.export.run import counted
    from pubthemes.review.assign import assign
    from pubthemes.workspace import Workspace

    columns = options.column_names(column)
    workspace = Workspace.open(directory)
    with progress_display(quiet) as progress:
        papers = sources.collect(files, offline=offline, columns=columns, progress=progress)
        placed = assign(workspace.result, papers, workspace.context(progress))
    if merged := len(papers.intake.merges):
        warn(f"Merged {counted(merged, 'duplicate')}: each paper gets one row.")
    warn_of_losses(papers.intake)
    say_csv(tables.papers(workspace.result, placed))


def update(
    directory: options.Folder,
    files: options.OptionalFiles = None,
    limit: options.Limit = None,
    column: options.Columns = None,
    jobs: options.Jobs = None,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """Add papers, or rerun the saved query, and say what changed.

    Theme ids, titles and edits stay, and earlier papers stay where they are.

    \b
    pubthemes update review march.nbib
    pubthemes update review              if it was made with --query
    """
    from pubthemes import folder, sources
    from pubthemes.cli.news import show_update
    from pubthemes.cli.summary import show_intake, where_to_look
    from pubthemes.review.commands import AddPapers
    from pubthemes.review.new_records import search_again
    from pubthemes.workspace import Workspace

    if files and limit is not None:
        raise UsageError("--limit applies to the saved query, which is rerun if no file is named.")
    workers, columns = Workers(jobs), options.column_names(column)
    with progress_display(quiet) as progress:
        # The papers are fetched before the folder is locked, as that can take minutes.
        home = folder.home(directory)
        workspace = Workspace.open(home, workers)
        if files:
            papers = sources.collect(
                files, offline=offline, columns=columns, refresh=True, progress=progress
            )
        else:
            papers = search_again(workspace.result, limit, offline, progress)
        changed = workspace.commit(AddPapers(papers), outputs=True, progress=progress)
    show_intake(papers.intake)
    if not changed:
        say("Nothing is new, so nothing was changed.")
        return
    show_update(workspace.result, len(papers))
    say()
    say(where_to_look(workspace.result, home))
