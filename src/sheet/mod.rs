//! Sheets to print or to post.
