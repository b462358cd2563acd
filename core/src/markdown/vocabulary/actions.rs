//! The verbs of work, in groups that can stand for each other.

/// What sort of thing a group of verbs does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// Leads up to work, and so does not finish it.
    Prepare,
    Examine,
    Change,
    /// Hands work over. Nothing else stands for it.
    Deliver,
    /// Goes on, and is seldom reported as over.
    Watch,
}

use Sort::{Change, Deliver, Examine, Prepare, Watch};

/// At most 64 groups: a sort, the English verbs, and those of other languages.
#[rustfmt::skip]
pub const GROUPS: &[(Sort, &str, &str)] = &[
    (Prepare, "plan, design, sketch, outline, propose, scope, specify, define, estimate",
        "planen, entwerfen, diseñar, planificar, concevoir, planifier, 设计, 設計, 规划, 計画, planejar, спланировать, спроектировать, 설계, 계획"),
    (Prepare, "draft, prepare", "vorbereiten, preparar, préparer, 起草, 下書, подготовить, 준비"),
    (Prepare, "discuss, talk, think, brainstorm, debate, mention", "besprechen, diskutieren, discutir, discuter, 讨论, 討論, 相談, 議論, 検討, обсудить, 논의"),
    (Prepare, "investigate, research, explore, look, study, diagnose, debug, reproduce, analyze, analyse, examine",
        "untersuchen, analysieren, investigar, analizar, étudier, analyser, 调查, 调研, 研究, 排查, 分析, 調査, analisar, исследовать, изучить, разобраться, 조사, 분석"),
    (Prepare, "schedule, book", "programar, réserver, 安排, 予約"),
    (Examine, "review, audit, inspect, read, assess, evaluate, triage, proofread",
        "lesen, bewerten, revisar, leer, evaluar, relire, lire, évaluer, 审查, 审核, 评审, 评估, レビュー, 評価, avaliar, ler, оценить, прочитать, 검토, 리뷰"),
    (Examine, "test, verify, validate, check, confirm, ensure, retest, pass, exercise",
        "testen, prüfen, überprüfen, probar, verificar, comprobar, validar, tester, vérifier, valider, 测试, 測試, 验证, 驗證, 检查, 确认, テスト, 確認, 検証, testar, confirmar, проверить, протестировать, 테스트, 검증, 확인, 점검"),
    (Examine, "run, rerun, execute, trigger, pilot, retry", "ausführen, ejecutar, exécuter, lancer, 运行, 执行, 執行, 実行, executar, rodar, запустить, прогнать, 실행"),
    (Examine, "measure, benchmark, profile, compare, collect, gather, count",
        "messen, vergleichen, medir, comparar, mesurer, comparer, 测量, 收集, 計測, 測定, 比較, измерить, сравнить, 측정, 비교"),
    (Examine, "decide, choose, pick, select, settle, determine, prioritize, clarify",
        "entscheiden, klären, decidir, elegir, décider, choisir, 决定, 确定, 決定, escolher, решить, выбрать, 결정, 확정"),
    (Examine, "find, identify, locate", "finden, encontrar, trouver, 找到, 特定"),
    (Examine, "derive, prove, compute, calculate", "berechnen, herleiten, calcular, calculer, 推导, 计算, 計算"),
    (Change, "add, implement, build, create, write, make, introduce, wire, generate, develop, expose, support, integrate, include, produce",
        "hinzufügen, implementieren, bauen, erstellen, schreiben, anlegen, ergänzen, añadir, agregar, implementar, crear, escribir, construir, redactar, \
        ajouter, implémenter, créer, écrire, construire, rédiger, 添加, 新增, 增加, 实现, 實現, 實作, 创建, 建立, 编写, 撰写, 写, 开发, 补充, 追加, 実装, 作成, 書, adicionar, criar, escrever, добавить, реализовать, создать, написать, 추가, 구현, 작성, 생성, 개발, 연동, 구축"),
    (Change, "fix, repair, resolve, solve, correct, patch, address, handle, harden, mend",
        "beheben, reparieren, korrigieren, lösen, arreglar, corregir, reparar, resolver, solucionar, corriger, réparer, résoudre, \
        修复, 修復, 修正, 解决, 解決, 处理, 対応, 直, corrigir, consertar, исправить, починить, 수정, 해결"),
    (Change, "update, upgrade, bump, refresh, revise, change, adjust, amend, modify, edit, sync, tune",
        "aktualisieren, ändern, anpassen, actualizar, cambiar, modificar, ajustar, mettre, actualiser, modifier, changer, 更新, 升级, 修改, 调整, 変更, 調整, atualizar, alterar, обновить, изменить, 업데이트, 변경, 갱신"),
    (Change, "remove, delete, drop, retire, prune, purge, clean, clear, strip, deprecate",
        "entfernen, löschen, aufräumen, eliminar, borrar, quitar, limpiar, supprimer, retirer, nettoyer, 删除, 刪除, 移除, 清理, 削除, remover, excluir, limpar, удалить, убрать, 삭제, 제거"),
    (Change, "move, migrate, port, relocate, switch, convert, hoist, extract, replace, swap, transfer",
        "migrieren, umziehen, ersetzen, umstellen, migrar, mover, reemplazar, migrer, déplacer, remplacer, 迁移, 遷移, 移动, 替换, 移行, 移動, substituir, перенести, заменить, перевести, 이전, 교체, 전환"),
    (Change, "refactor, rewrite, restructure, simplify, split, consolidate, tidy, rework",
        "überarbeiten, refactorizar, refactoriser, 重构, 重構, 整理, リファクタリング, refatorar, переписать, 리팩토링, 정리, 분리"),
    (Change, "improve, optimize, optimise, polish, extend, expand, enhance",
        "verbessern, optimieren, erweitern, mejorar, optimizar, améliorer, optimiser, 优化, 優化, 改进, 完善, 改善, melhorar, otimizar, улучшить, оптимизировать, 개선, 최적화"),
    (Change, "configure, set, setup, install, provision, register",
        "konfigurieren, einrichten, installieren, configurar, instalar, configurer, installer, 配置, 安装, 设置, 設定, 導入, インストール, настроить, установить, 설정, 설치, 등록"),
    (Change, "enable, activate", "aktivieren, activar, activer, 启用, 开启, 有効化, ativar, включить, 활성화"),
    (Change, "disable, deactivate", "deaktivieren, desactivar, désactiver, 禁用, 無効化, desativar, отключить, выключить, 비활성화"),
    (Change, "increase, raise", "erhöhen, aumentar, augmenter, 提高"),
    (Change, "reduce, lower, decrease, shrink", "senken, reducir, réduire, 降低, 减少"),
    (Change, "document, describe, record, explain, capture, summarize",
        "dokumentieren, beschreiben, documentar, documenter, 记录, 記録, задокументировать, описать, 문서화, 기록"),
    (Change, "rename, rebrand", "umbenennen, renombrar, renommer, 重命名"),
    (Change, "apply, adopt, use", "anwenden, aplicar, appliquer, 应用, 適用, применить, 적용, 반영"),
    (Change, "start, begin", ""),
    (Change, "continue, resume, proceed", ""),
    (Examine, "try, attempt", ""),
    (Change, "translate", "übersetzen, traducir, traduire, 翻译, 翻訳"),
    (Deliver, "rotate, renew, regenerate, reissue", "rotieren, erneuern, rotar, renovar, renouveler, 轮换, 輪換, ローテーション"),
    (Deliver, "merge, land", "mergen, zusammenführen, fusionar, fusionner, 合并, 合併, マージ, смержить, влить, 머지, 병합"),
    (Deliver, "rebase", "リベース"),
    (Deliver, "commit", "committen, 提交, コミット, commitar, закоммитить, 커밋"),
    (Deliver, "push, upload", "pushen, hochladen, subir, pousser, 推送, 上传, プッシュ, запушить, 푸시"),
    (Deliver, "deploy, release, publish, ship, launch, tag",
        "veröffentlichen, ausrollen, deployen, desplegar, publicar, déployer, publier, 部署, 发布, 發布, 上线, デプロイ, リリース, 公開, задеплоить, выкатить, опубликовать, 배포"),
    (Deliver, "send, email, notify, tell, ask, ping, contact, call, route, forward, share, submit, post, announce, request, escalate",
        "senden, schicken, fragen, anrufen, enviar, preguntar, llamar, envoyer, demander, appeler, 发送, 通知, 联系, 送信, 連絡, 送, отправить, спросить, 전달, 요청"),
    (Deliver, "reply, respond, answer, acknowledge", "antworten, beantworten, responder, répondre, 回复, 返信"),
    (Deliver, "approve, accept, sign", "freigeben, aprobar, approuver, 批准, 承認"),
    (Deliver, "open, file", "öffnen, abrir, ouvrir"),
    (Deliver, "close", "schließen, cerrar, fermer, 关闭, クローズ"),
    (Deliver, "restart, reboot", "reiniciar, redémarrer, 重启, 再起動, перезапустить, 재시작"),
    (Deliver, "restore, recover", "wiederherstellen, restaurar, restaurer, 恢复, 復元"),
    (Deliver, "archive, save, export", "sichern, archivieren, guardar, sauvegarder, 备份, 归档, バックアップ"),
    (Deliver, "buy, order, pay, purchase", "kaufen, bestellen, bezahlen, comprar, pagar, acheter, payer, 购买, 購入"),
    (Watch, "monitor, observe, watch, track, wait, await, keep",
        "beobachten, überwachen, warten, monitorear, vigilar, esperar, surveiller, attendre, 监控, 观察, 关注, 監視, monitorar, aguardar, следить, дождаться, 모니터링"),
];

/// Forms that no ending gives away, each a past form and its verb.
pub const IRREGULAR: &str = "began begin, begun begin, wrote write, written write, rewrote rewrite, rewritten rewrite, ran run, reran rerun,
    built build, rebuilt rebuild, made make, sent send, found find, took take, taken take, chose choose, chosen choose,
    told tell, thought think, bought buy, paid pay, kept keep, gave give, given give, drew draw, drawn draw, met meet,
    spoke speak, brought bring, held hold, froze freeze, hid hide, shrank shrink, proven prove, added add, fed feed,
    set set, read read, split split, cut cut, put put, reset reset, shut shut,
    geschrieben schreiben, schrieb schreiben, beschrieben beschreiben, behoben beheben, gefunden finden, gelesen lesen,
    entworfen entwerfen, besprochen besprechen, entschieden entscheiden, geschlossen schließen, gemessen messen,
    verglichen vergleichen, umgezogen umziehen, umbenannt umbenennen, angerufen anrufen, hochgeladen hochladen,
    escrito escribir, escrita escribir, escritos escribir, escritas escribir, resuelto resolver, abierto abrir,
    corrigió corregir, écrit écrire, écrite écrire, écrits écrire, mis mettre, mise mettre, résolu résoudre, relu relire,
    lu lire, construit construire, traduit traduire, ouvert ouvrir, répondu répondre, conçu concevoir, réduit réduire";

/// End a verb in the past. They are looked for before accents are dropped.
pub const PAST_ENDINGS: &[&str] = &[
    "ed", "é", "ée", "és", "ées", "ó", "í", "ado", "ada", "ados", "adas", "ido", "ida", "idos",
    "idas", "aron", "ieron", "amos", "imos", "iert", "ierte", "ou", "ei", "aram", "ил", "ал",
    "ила", "ала", "или", "али", "ен", "ён", "ена", "ено", "ены", "ан", "ана", "ано", "аны",
];

/// German prefixes after which a participle takes `ge`, and those that take its place.
pub const SEPARABLE: &[&str] = &[
    "",
    "hinzu",
    "zusammen",
    "wiederher",
    "durch",
    "hoch",
    "frei",
    "auf",
    "aus",
    "ein",
    "vor",
    "an",
    "ab",
    "um",
];
pub const INSEPARABLE: &[&str] = &["über", "unter", "vorbe", "ver", "ent", "er", "be"];
