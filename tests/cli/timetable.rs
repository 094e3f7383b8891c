//! The timetable commands.
