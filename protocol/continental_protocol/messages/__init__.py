"""The commands and frames, by topic. Import them from `continental_protocol.commands` and `.frames`.

To add a command, write its class in its topic's module, name the frames that answer it in `replies`, and add it to the
union at the foot of that module. A frame is added in the same way. The docstrings of the class and of each field
become the schema and the reference page. A new topic is also named in `commands.py` and `frames.py`.
"""
