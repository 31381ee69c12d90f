from sayso.lang.off_topic import OffTopic

TABLE = OffTopic(["fermu la fenestron", "kie estas la kato", "la supo estas varma"])
